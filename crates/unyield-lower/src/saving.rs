//! Stage 7: what to save, and where.
//!
//! Liveness alone is not enough, since a local that is never read again may have a destructor.
//! So a local is kept for as long as it may *hold* a value: until it is moved, or its scope ends.
//!
//! - A plain local has no destructor. It is *carried* in the state, for as long as it is live.
//! - Any other local that may hold a value at a stop lives in a *slot*, and never moves in between.
//!   Its last use takes it out if it is a move, so the slot is also its drop flag. A few that are
//!   sure to hold a value, such as the cursor over a slice, are carried too.
//! - A local that a macro names has to be a real variable. An arm that uses it *checks it out* of
//!   its slot, and puts it back before it stops.
//! - The rest are ordinary variables of one arm.

use std::ops::Range;

use crate::graph::{Graph, Life, NodeId};
use crate::guess::{Description, Shape, Usage};
use crate::ir::LocalId;
use crate::states::States;

pub struct Saving {
    /// One for each local.
    pub locals: Vec<Facts>,
    /// The machine has too many locals for each state to list them. It carries none, and its arms
    /// share the code that opens their scopes, so that it builds in linear time.
    pub is_long: bool,
}

/// The sets hold the nodes at whose start something is true of the local.
#[derive(Default)]
pub struct Facts {
    /// Its value may still be read.
    live: Nodes,
    /// It may have a value.
    held: Nodes,
    /// It may have none.
    gone: Nodes,
    /// The machine may yet stop within its scope.
    stop_ahead: Nodes,
    /// It is taken to have no destructor.
    pub is_plain: bool,
    pub home: Home,
    /// It is never read after a stop, so its type decides whether its slot is needed.
    pub is_brief: bool,
    pub is_ever_kept: bool,
    /// Why it has that home.
    #[cfg_attr(not(feature = "view"), allow(dead_code))]
    pub reason: &'static str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Home {
    #[default]
    Variable,
    /// It is used through a borrow of its slot.
    Slot,
    /// It is a variable while an arm runs.
    CheckedOut,
}

/// What one use does to a local.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Borrow,
    /// The last borrow, which may take the local or not, as its type decides.
    Offer,
    Take,
    /// The machine will not stop again while the local has this value, so the local can become
    /// a variable, and rustc can see for itself whether it is moved.
    Release,
}

impl Saving {
    pub fn of(
        graph: &Graph,
        states: &States,
        described: &[Description],
        parameters: usize,
        is_fixed: impl Fn(LocalId) -> bool,
    ) -> Self {
        /// The time that rustc takes to infer the parameters of the state grows as their fourth power.
        const MOST_CARRIED: usize = 16;
        const MOST_LISTED: usize = 256;
        let stops = |local: LocalId| states.stops_in(&graph.lives[local].scope);
        let all = 0..described.len();
        let facts = |local| Facts::of(graph, states, local, &described[local], local < parameters);
        let mut locals: Vec<Facts> = all.clone().map(facts).collect();

        let is_carried = |local: &LocalId| {
            stops(*local)
                .iter()
                .any(|&it| locals[*local].is_carried(it))
        };
        let carried: Vec<LocalId> = all.clone().filter(is_carried).collect();
        let kept = |local: LocalId| {
            stops(local)
                .iter()
                .filter(|&&it| locals[local].is_kept(it))
                .count()
        };
        let listed = all
            .map(kept)
            .sum::<usize>()
            .saturating_sub(2 * states.stops.len());
        let is_long = carried.len() > MOST_CARRIED || listed > MOST_LISTED;
        for local in carried {
            let shape = described[local].shape.claim();
            let can_stay = matches!(shape, Shape::Scalar | Shape::Counter)
                && !graph.lives[local].is_named_by_macro;
            let is_saved_often = stops(local).iter().any(|&it| {
                states.is_in_loop(it) && !states.joins.contains(&it) && locals[local].is_kept(it)
            });
            (locals[local].home, locals[local].reason) = match () {
                _ if is_long && can_stay => (Home::Slot, "the machine is too long to carry it"),
                _ if is_long => (Home::CheckedOut, "the machine is too long to carry it"),
                _ if can_stay && is_saved_often && is_fixed(local) => {
                    (Home::Slot, "it never changes, so need not be saved again")
                }
                _ => continue,
            };
        }
        Self { locals, is_long }
    }
}

impl Facts {
    fn of(
        graph: &Graph,
        states: &States,
        id: LocalId,
        described: &Description,
        is_parameter: bool,
    ) -> Self {
        let Life {
            scope,
            uses,
            assignments,
            ..
        } = &graph.lives[id];
        let (stops, inside) = (states.stops_in(scope), scope.start + 1..scope.end);
        let is_assigned_at = |node| assignments.binary_search(&node).is_ok();
        let forwards = |node: NodeId| &graph.nodes[node].next[..];
        let backwards = |node: NodeId| &graph.nodes[node].previous[..];

        let mut facts = Self {
            live: spread(uses, &inside, backwards, |node| !is_assigned_at(node)),
            stop_ahead: spread(stops, &inside, backwards, |_| true),
            is_plain: described.is_plain(),
            ..Self::default()
        };
        assignments.iter().for_each(|&node| facts.live.remove(node));
        let doing = |wanted: &[Action]| -> Vec<NodeId> {
            let has = |node: &&NodeId| wanted.contains(&facts.action(graph, id, **node));
            uses.iter().filter(has).copied().collect()
        };
        let taking = doing(&[Action::Take, Action::Release]);
        let mut emptying = doing(&[Action::Take, Action::Release, Action::Offer]);
        emptying.extend((!scope.is_empty() && !is_assigned_at(scope.start)).then_some(scope.start));
        let after = |nodes: &[NodeId]| -> Vec<NodeId> {
            nodes.iter().flat_map(|&it| forwards(it)).copied().collect()
        };
        let mut filling = assignments.clone();
        filling.retain(|&node| states.is_reachable(node));
        // A macro may give a local its first value.
        if graph.lives[id].is_named_by_macro && assignments.is_empty() {
            filling.extend(uses);
        }
        facts.held = spread(&after(&filling), &inside, forwards, |node| {
            !taking.contains(&node)
        });
        facts.gone = spread(&after(&emptying), &inside, forwards, |node| {
            !is_assigned_at(node)
        });
        (facts.home, facts.reason) = facts.choose_home(graph, states, id, described, is_parameter);
        facts.is_ever_kept = stops.iter().any(|&stop| facts.is_kept(stop));
        // Its type has to be known where it is declared, and no other arm may assign it.
        let later = spread(&after(stops), &inside, forwards, |_| true);
        facts.is_brief = facts.home != Home::Variable
            && !(is_parameter || described.is_open_ended)
            && !graph.tries.iter().any(|it| it.shared.contains(&id))
            && is_assigned_at(scope.start)
            && !uses
                .iter()
                .chain(assignments)
                .any(|&node| later.contains(node));
        if facts.is_brief && described.is_view {
            (facts.is_plain, facts.is_brief, facts.is_ever_kept) = (true, false, false);
            (facts.home, facts.reason) = (Home::Variable, "it borrows, and is not read again");
        }
        facts
    }

    fn choose_home(
        &self,
        graph: &Graph,
        states: &States,
        id: LocalId,
        described: &Description,
        is_parameter: bool,
    ) -> (Home, &'static str) {
        let life = &graph.lives[id];
        let held_at = || {
            states
                .stops_in(&life.scope)
                .iter()
                .filter(|&&stop| self.is_held(stop))
        };
        // Carrying a value copies it, which is cheap if it is small or if that happens once.
        let can_carry = |&stop: &NodeId| {
            let mut loops = states.loops.iter().filter(|nodes| nodes.contains(&stop));
            let is_crossed_once =
                states.joins.contains(&stop) && loops.all(|it| it.contains(&life.scope.start));
            self.is_needed(stop) && (described.is_small || is_crossed_once)
        };
        // An offer takes nothing from a variable.
        let offers = life
            .uses
            .iter()
            .filter(|&&it| self.action(graph, id, it) == Action::Offer);
        let is_offered = offers.count() > 0;
        let is_sure = |&stop: &NodeId| self.is_needed(stop) || self.is_full(stop) || is_offered;
        match () {
            _ if graph.tries.iter().any(|it| it.shared.contains(&id)) => {
                (Home::Slot, "a `finally` uses it")
            }
            _ if self.is_plain => (Home::Variable, "it has no destructor, and is read again"),
            _ if held_at().all(can_carry) && is_parameter => {
                (Home::CheckedOut, "it is a parameter")
            }
            _ if held_at().all(can_carry) => {
                (Home::Variable, "it is cheap to carry, and is read again")
            }
            _ if life.is_named_by_macro && held_at().all(is_sure) => {
                (Home::CheckedOut, "a macro names it")
            }
            _ if held_at().any(|&stop| self.is_needed(stop)) => (Home::Slot, "it is read again"),
            _ => (Home::Slot, "it may have a destructor"),
        }
    }

    pub fn action(&self, graph: &Graph, local: LocalId, node: NodeId) -> Action {
        let Some(usage) = graph.use_at(node).filter(|_| self.is_last_use(graph, node)) else {
            return Action::Borrow;
        };
        let can_release = !self.has_stop_ahead(node)
            && graph.lives[local].assignments.len() == 1
            && !graph.tries.iter().any(|it| it.finally.contains(&node));
        match usage.claim() {
            Usage::Consume | Usage::Unclear if can_release => Action::Release,
            Usage::Rebuild => Action::Release,
            Usage::Move
            | Usage::Capture
            | Usage::Consume
            | Usage::Spend
            | Usage::TakeApart { .. } => Action::Take,
            Usage::Lend | Usage::Update => Action::Offer,
            Usage::Borrow | Usage::BorrowPart | Usage::Unclear => Action::Borrow,
        }
    }

    pub fn is_last_use(&self, graph: &Graph, node: NodeId) -> bool {
        !graph.nodes[node]
            .next
            .iter()
            .any(|&next| self.live.contains(next))
    }

    pub fn is_held(&self, node: NodeId) -> bool {
        self.held.contains(node)
    }

    /// Whether the local is sure to have a value.
    pub fn is_full(&self, node: NodeId) -> bool {
        self.is_held(node) && !self.gone.contains(node)
    }

    /// Whether the local has a value that will be read.
    pub fn is_needed(&self, node: NodeId) -> bool {
        self.live.contains(node) && self.is_held(node)
    }

    /// Whether the machine has the local when it stops here.
    pub fn is_kept(&self, stop: NodeId) -> bool {
        self.is_needed(stop) || !self.is_plain && self.is_held(stop)
    }

    pub fn is_carried(&self, stop: NodeId) -> bool {
        self.home == Home::Variable && self.is_kept(stop)
    }

    pub fn has_stop_ahead(&self, node: NodeId) -> bool {
        self.stop_ahead.contains(node)
    }
}

/// A set of the nodes in one scope.
#[derive(Default)]
struct Nodes {
    start: NodeId,
    members: Vec<bool>,
}

impl Nodes {
    fn contains(&self, node: NodeId) -> bool {
        self.members.get(node.wrapping_sub(self.start)) == Some(&true)
    }

    fn remove(&mut self, node: NodeId) {
        if self.contains(node) {
            self.members[node - self.start] = false;
        }
    }
}

/// The nodes of `scope` that can be reached from `starts`, through nodes that it may `leave`.
fn spread<'a>(
    starts: &[NodeId],
    scope: &Range<NodeId>,
    edges: impl Fn(NodeId) -> &'a [NodeId],
    may_leave: impl Fn(NodeId) -> bool,
) -> Nodes {
    let (start, mut members, mut pending) =
        (scope.start, vec![false; scope.len()], starts.to_vec());
    while let Some(node) = pending.pop() {
        if start <= node && node < scope.end && !members[node - start] {
            members[node - start] = true;
            if may_leave(node) {
                pending.extend_from_slice(edges(node));
            }
        }
    }
    Nodes { start, members }
}
