//! Stage 5: what to save, and where.
//!
//! Liveness alone is not enough, since a local that is never read again may have a destructor.
//! So a local is kept for as long as it may *hold* a value: until it is moved, or its scope ends.
//!
//! - A plain local has no destructor. It is *carried* in the state, for as long as it is live.
//! - Any other local that may hold a value at a stop lives in a *slot*, and never moves in between.
//!   Its last use takes it out if it is a move, so the slot is also its drop flag. A few that are
//!   sure to hold a value, such as the cursor over a slice, are carried too.
//! - The rest are ordinary variables of one arm.

use std::collections::HashSet;

use crate::graph::{Event, Graph, Local, LocalId, NodeId, Usage};
use crate::guess::Shape;
use crate::states::States;

pub struct Saving {
    /// One for each local of the graph.
    pub locals: Vec<Facts>,
}

/// The sets hold the nodes at whose start something is true of the local.
pub struct Facts {
    /// Its value may still be read.
    live: HashSet<NodeId>,
    /// It may have a value.
    held: HashSet<NodeId>,
    /// It may never have had one.
    unassigned: HashSet<NodeId>,
    /// The machine may yet stop within its scope.
    stop_ahead: HashSet<NodeId>,
    pub home: Home,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Variable,
    Slot,
    /// It is never read after a stop, so its type decides whether the slot is needed.
    SlotIfDropped,
}

/// What one use does to a local.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Borrow,
    Take,
    /// The machine will not stop again while the local has this value, so the local can become
    /// a variable, and rustc can see for itself whether it is moved.
    Release,
}

impl Saving {
    /// Each carried local is a type parameter of the state, and the time that rustc takes to infer
    /// those grows as their fourth power. So a long machine keeps what it can in slots.
    pub fn of(graph: &mut Graph, states: &States) -> Self {
        const MOST_CARRIED: usize = 16;
        let saving = Self::as_described(graph, states);
        let is_carried = |facts: &Facts| {
            facts.home == Home::Variable && states.stops.iter().any(|&stop| facts.is_needed(stop))
        };
        let carried: Vec<LocalId> = (0..graph.locals.len())
            .filter(|&id| is_carried(&saving.locals[id]))
            .collect();
        if carried.len() <= MOST_CARRIED {
            return saving;
        }
        for id in carried {
            let local = &mut graph.locals[id];
            local.hints.is_small = false;
            // A reference stays, since what is borrowed through a slot cannot cross a `yield`.
            if matches!(local.shape, Shape::Scalar | Shape::Counter) {
                local.shape = Shape::Unknown;
            }
        }
        Self::as_described(graph, states)
    }

    fn as_described(graph: &Graph, states: &States) -> Self {
        let locals = (0..graph.locals.len()).map(|local| Facts::of(graph, states, local));
        Self {
            locals: locals.collect(),
        }
    }

    pub fn action(&self, graph: &Graph, node: NodeId) -> Action {
        match graph.nodes[node].event {
            Event::Use(local, _) => self.locals[local].action(graph, node),
            _ => Action::Borrow,
        }
    }
}

impl Facts {
    fn of(graph: &Graph, states: &States, id: LocalId) -> Self {
        let local = &graph.locals[id];
        let declared = local.scope.start;
        let stops: Vec<NodeId> = states
            .stops
            .iter()
            .copied()
            .filter(|stop| local.scope.contains(stop))
            .collect();
        let is_assigned_at = |node| local.assignments.contains(&node);
        let forwards = |node: NodeId| &graph.nodes[node].next[..];
        let backwards = |node: NodeId| &graph.nodes[node].previous[..];

        let is_in_scope = |node| node != declared && local.scope.contains(&node);
        let mut facts = Self {
            live: spread(
                &local.uses,
                backwards,
                |node| is_in_scope(node) && !is_assigned_at(node),
                |_| true,
            ),
            stop_ahead: spread(&stops, backwards, is_in_scope, |_| true),
            unassigned: HashSet::new(),
            held: HashSet::new(),
            home: Home::Variable,
        };
        if !is_assigned_at(declared) {
            facts.unassigned = spread(forwards(declared), forwards, is_in_scope, |node| {
                !is_assigned_at(node)
            });
        }
        let assigned: Vec<NodeId> = (local.assignments.iter())
            .filter(|&&node| states.is_reachable(node))
            .flat_map(|&node| forwards(node).iter().copied())
            .collect();
        facts.held = spread(&assigned, forwards, is_in_scope, |node| {
            !local.uses.contains(&node) || facts.action(graph, node) == Action::Borrow
        });

        facts.home = facts.choose_home(graph, states, id, &stops);
        facts
    }

    fn choose_home(&self, graph: &Graph, states: &States, id: LocalId, stops: &[NodeId]) -> Home {
        let local = &graph.locals[id];
        if graph.tries.iter().any(|it| it.pinned.contains(&id)) {
            return Home::Slot;
        }
        let is_never_moved = local
            .uses
            .iter()
            .all(|&node| self.action(graph, node) == Action::Borrow);
        let can_carry = |stop: NodeId| {
            // Carrying a value copies it, which is cheap if it is small or if that happens once.
            let is_crossed_once = states.joins.contains(&stop)
                && states
                    .loops_around(stop)
                    .all(|nodes| nodes.contains(&local.scope.start));
            match self.is_needed(stop) {
                true => local.hints.is_small || local.hints.is_named_by_macro || is_crossed_once,
                false => {
                    local.hints.is_named_by_macro && is_never_moved && !local.hints.borrows_a_local
                }
            }
        };
        if local.is_plain()
            || stops
                .iter()
                .all(|&stop| !self.is_held(stop) || can_carry(stop))
        {
            Home::Variable
        } else if self.is_brief(local, states, stops) {
            Home::SlotIfDropped
        } else {
            Home::Slot
        }
    }

    /// Whether the local is used only in the arm that declares it, where its type is known.
    fn is_brief(&self, local: &Local, states: &States, stops: &[NodeId]) -> bool {
        let arm = states.arm_of(local.scope.start);
        !local.hints.is_open_ended
            && self.is_held(local.ready)
            && !stops.iter().any(|stop| self.live.contains(stop))
            && local
                .assignments
                .iter()
                .all(|&node| states.arm_of(node) == arm)
    }

    fn action(&self, graph: &Graph, node: NodeId) -> Action {
        let Event::Use(id, usage) = graph.nodes[node].event else {
            return Action::Borrow;
        };
        if graph.nodes[node]
            .next
            .iter()
            .any(|next| self.live.contains(next))
        {
            return Action::Borrow;
        }
        let can_release = !self.has_stop_ahead(node)
            && graph.locals[id].assignments.len() == 1
            && !graph.tries.iter().any(|it| it.finally.contains(&node));
        match usage {
            Usage::Consume | Usage::Unclear if can_release => Action::Release,
            Usage::Rebuild => Action::Release,
            Usage::Move
            | Usage::Capture
            | Usage::Consume
            | Usage::Spend
            | Usage::TakeApart { .. } => Action::Take,
            Usage::Borrow | Usage::BorrowPart | Usage::Unclear => Action::Borrow,
        }
    }

    pub fn is_held(&self, node: NodeId) -> bool {
        self.held.contains(&node)
    }

    /// Whether the local has a value that will be read.
    pub fn is_needed(&self, node: NodeId) -> bool {
        self.live.contains(&node) && !self.unassigned.contains(&node)
    }

    pub fn has_stop_ahead(&self, node: NodeId) -> bool {
        self.stop_ahead.contains(&node)
    }
}

/// The nodes that can be reached from `starts`, through nodes that it may `enter` and `leave`.
fn spread<'a>(
    starts: &[NodeId],
    edges: impl Fn(NodeId) -> &'a [NodeId],
    may_enter: impl Fn(NodeId) -> bool,
    may_leave: impl Fn(NodeId) -> bool,
) -> HashSet<NodeId> {
    let mut reached = HashSet::new();
    let mut pending = starts.to_vec();
    while let Some(node) = pending.pop() {
        if may_enter(node) && reached.insert(node) && may_leave(node) {
            pending.extend(edges(node));
        }
    }
    reached
}
