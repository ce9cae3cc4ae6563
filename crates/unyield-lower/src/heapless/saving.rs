//! What to save, and where.
//!
//! Liveness alone is not enough, since a local that is never read again may have a destructor. So
//! a local is kept for as long as it may *hold* a value: until the syntax moves it, or its scope ends.
//!
//! - A plain local is *carried* in the state, for as long as it is live.
//! - Any other local that may hold a value at a stop stays in a *slot*, and is used through a borrow
//!   of that. Its last use takes it out if it is a move, so the slot is also its drop flag.
//! - The rest are ordinary variables of one arm.

use std::collections::BTreeMap;

use syn::Expr;

use super::graph::{BACKWARDS, ENTRY, Event, FORWARDS, Graph, Life, Node, NodeId, Open};
use super::plain::Shape;
use super::states::States;
use crate::body::{Body, LocalId, Node as _, bare};

/// The time that rustc takes to infer the parameters of the state grows as their fourth power.
const MOST_CARRIED: usize = 16;

pub struct Saving {
    /// One for each local.
    pub locals: Vec<Facts>,
    /// The moves that empty a slot, before their statement. One that the statement may skip or
    /// repeat is left in the slot, so rustc refuses it unless it is a copy.
    pub takes: BTreeMap<NodeId, LocalId>,
    parameters: usize,
}

/// Each list says, for every node, whether something is true of the local at its start.
pub struct Facts {
    /// Its value may still be read.
    pub live: Vec<bool>,
    /// It may still be read or assigned.
    pub mentioned: Vec<bool>,
    /// It may have a value.
    pub held: Vec<bool>,
    /// The moves that are its last use. In a valid program, any other is a copy or a reborrow.
    pub moves: Vec<NodeId>,
    pub is_plain: bool,
    pub home: Home,
    /// It is never mentioned after a stop, so its type decides whether its slot is needed.
    pub is_unread: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Variable,
    /// It is a variable while an arm runs, and a field of the state in between.
    Carried,
    Slot,
}

impl Saving {
    pub fn of(body: &Body, graph: &Graph, states: &States, shapes: &[Shape]) -> Self {
        let facts = |(life, &shape)| Facts::of(graph, life, shape);
        let mut saving = Self {
            locals: graph.lives.iter().zip(shapes).map(facts).collect(),
            takes: BTreeMap::new(),
            parameters: body.parameters,
        };
        let small = likely_small(body, graph, shapes);
        let mut carried = 0;
        for (local, life) in graph.lives.iter().enumerate() {
            let facts = &saving.locals[local];
            let stops = states.stops_in(&life.scope);
            let mut needed_at = stops.to_vec();
            needed_at.retain(|&stop| saving.is_needed(graph, local, stop));
            let is_parameter = local < body.parameters;
            // A parameter is in the machine from the start.
            let is_needed =
                !needed_at.is_empty() || is_parameter && facts.mentioned[life.scope.start + 1];
            let is_held = is_parameter || stops.iter().any(|&stop| facts.held[stop]);
            // In a slot, it need not be saved again for each item.
            let is_fixed_in_loop = shapes[local] == Shape::Scalar
                && !body.locals[local].is_mutable
                && needed_at.iter().any(|&stop| states.is_in_loop(stop));
            // A state has no drop flags, so it must be certain wherever it may be held.
            let is_certain = |&stop: &NodeId| facts.live[stop] || !facts.held[stop];
            let is_small = small.contains(&local)
                && life.assignments.len() == 1
                && stops.iter().all(is_certain);
            let is_ambiguous = |&stop| saving.is_name_ambiguous(body, graph, local, stop);
            let can_be_carried = (facts.is_plain || is_small)
                && !is_fixed_in_loop
                && carried < MOST_CARRIED
                && !needed_at.iter().any(is_ambiguous);

            let home = if !life.shared_in.is_empty() {
                Home::Slot
            } else if !is_needed && (facts.is_plain || !is_held) {
                Home::Variable
            } else if can_be_carried {
                Home::Carried
            } else {
                Home::Slot
            };
            carried += usize::from(home == Home::Carried);
            let facts = &mut saving.locals[local];
            facts.home = home;
            facts.is_unread = home == Home::Slot && !is_needed && !is_parameter;
            for &node in &facts.moves {
                if home == Home::Slot && graph.nodes[node].position.statement.is_some() {
                    saving.takes.insert(node, local);
                }
            }
        }
        saving
    }

    /// Whether the code after this stop may mention the local.
    fn is_needed(&self, graph: &Graph, local: LocalId, stop: NodeId) -> bool {
        self.locals[local].mentioned[stop] || graph.is_shared_at(local, stop)
    }

    /// A carried local is named at the stop, and bound for the whole of the arm after it. So in
    /// neither place may its name mean anything else.
    fn is_name_ambiguous(&self, body: &Body, graph: &Graph, local: LocalId, stop: NodeId) -> bool {
        let label = &body.locals[local].label();
        let is_rival = |open| match open {
            Open::Local(other) if other != local && body.locals[other].label() == *label => {
                other > local || self.is_needed(graph, other, stop)
            }
            _ => false,
        };
        body.other_names.contains(label) || graph.open_at(0..stop, stop).any(is_rival)
    }

    pub fn home(&self, local: LocalId) -> Home {
        self.locals[local].home
    }

    pub fn is_saved(&self, local: LocalId) -> bool {
        self.home(local) != Home::Variable
    }

    /// What the machine has when it stops here, oldest first.
    pub fn kept(&self, graph: &Graph, stop: NodeId) -> Vec<Open> {
        let mut all: Vec<Open> = match stop {
            ENTRY => (0..self.parameters).map(Open::Local).collect(),
            _ => graph.open_at(0..stop, stop).collect(),
        };
        let is_kept = |local| self.is_kept(graph, local, stop);
        all.retain(|&open| !matches!(open, Open::Local(local) if !is_kept(local)));
        all
    }

    pub fn is_kept(&self, graph: &Graph, local: LocalId, stop: NodeId) -> bool {
        let facts = &self.locals[local];
        let has_use = facts.live[stop] || !facts.is_plain && facts.held[stop];
        self.is_saved(local) && (stop == ENTRY || has_use || graph.is_shared_at(local, stop))
    }

    pub fn needs_clean_up(&self, graph: &Graph, states: &States) -> bool {
        let has_several_to_drop = |stop| {
            let kept = self.kept_locals(graph, stop).into_iter();
            kept.filter(|&local| !self.locals[local].is_plain).count() > 1
        };
        !graph.shared.is_empty() || states.suspensions().any(has_several_to_drop)
    }

    pub fn kept_locals(&self, graph: &Graph, stop: NodeId) -> Vec<LocalId> {
        let local = |open| match open {
            Open::Local(local) => Some(local),
            Open::Try(_) => None,
        };
        let kept = self.kept(graph, stop);
        kept.into_iter().filter_map(local).collect()
    }
}

impl Facts {
    fn of(graph: &Graph, life: &Life, shape: Shape) -> Self {
        let (uses, assignments) = (&life.uses, &life.assignments);
        let is_assigned_at = |node| assignments.binary_search(&node).is_ok();
        let inside = life.scope.start + 1..life.scope.end;
        let spread = |from: &[NodeId], edges, is_end: &dyn Fn(NodeId) -> bool| {
            let mut reached = vec![false; graph.nodes.len()];
            for node in graph.walk(from, edges, |node| !inside.contains(&node) || is_end(node)) {
                reached[node] = inside.contains(&node);
            }
            reached
        };
        let mut live = spread(uses, BACKWARDS, &is_assigned_at);
        for &node in assignments {
            live[node] = false;
        }
        let is_last_move = |&node: &NodeId| {
            let Node { event, next, .. } = &graph.nodes[node];
            shape != Shape::Scalar
                && matches!(event, Event::Move(_))
                && next.iter().all(|&to| !live[to])
        };
        let moves = Vec::from_iter(uses.iter().copied().filter(is_last_move));
        let assigned = assignments.iter().map(|&node| &graph.nodes[node].next[..]);
        let is_moved_at = |node| moves.binary_search(&node).is_ok();
        Self {
            live,
            mentioned: spread(&[&uses[..], assignments].concat(), BACKWARDS, &|_| false),
            held: spread(&Vec::from_iter(assigned).concat(), FORWARDS, &is_moved_at),
            moves,
            is_plain: shape != Shape::Unknown,
            home: Home::Variable,
            is_unread: false,
        }
    }
}

/// The iterators of `for` loops that are likely to be small, since no saved local is moved into
/// them, and the items. Carrying one spares its slot, and is right for any size.
fn likely_small(body: &Body, graph: &Graph, shapes: &[Shape]) -> Vec<LocalId> {
    let is_large = |local: LocalId| shapes[local] == Shape::Unknown;
    let is_move = |node: &Node| matches!(node.event, Event::Move(local) if is_large(local));
    let mut small = Vec::new();
    for (each, iterator) in body.suspending_loops() {
        let source = &graph.nodes[graph.nodes_of(each.expr.id())];
        let is_view = body.local(&each.expr).is_some()
            || matches!(bare(&each.expr), Expr::MethodCall(_) | Expr::Reference(_));
        if is_view && !source.iter().any(is_move) {
            small.push(iterator);
            small.extend(body.bound(each.body.id()));
        }
    }
    small
}
