//! The points at which the machine can be entered.
//!
//! One is the start, and one comes after each suspension point. Each has an *arm*: the code that
//! runs from there. A statement that two arms both reach would have to be written twice, so it
//! starts an arm of its own, a *join*, and they jump to that. But a jump costs a few instructions.
//! So in a short machine only the heads of loops are joins, and other statements are written twice.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use syn::{Error, Result};

use super::graph::{ENTRY, Event, FORWARDS, Graph, NodeId};

const MOST_SUSPENSION_POINTS: usize = 256;
const MOST_COPIED_NODES: usize = 400;
const MOST_COPIED_YIELDS: usize = 6;

#[derive(Default)]
pub struct States {
    /// The suspension points and the joins: wherever an arm is left with scopes open.
    pub stops: Vec<NodeId>,
    pub joins: BTreeSet<NodeId>,
    /// The nodes of each loop that goes round after a `yield`.
    pub loops: Vec<RangeInclusive<NodeId>>,
    /// For the start and each stop: the nodes of its arm, with the stops that end it.
    pub arms: BTreeMap<NodeId, BTreeSet<NodeId>>,
}

impl States {
    pub fn of(graph: &Graph) -> Result<Self> {
        let mut suspensions = graph.nodes.iter().filter(|node| node.event.suspends());
        if let Some(node) = suspensions.nth(MOST_SUSPENSION_POINTS) {
            let message = format!(
                "a heapless machine or a diagram can have at most {MOST_SUSPENSION_POINTS} of \
                 `yield` and `?`: split the generator, or remove `#[heapless]` (or `+ Clone`)"
            );
            return Err(Error::new(node.position.span, message));
        }
        let yields = graph.nodes.iter().filter(|node| node.event == Event::Yield);
        let copies = graph.nodes.len() <= MOST_COPIED_NODES && yields.count() <= MOST_COPIED_YIELDS;
        let mut states = Self::default();
        // For each node, the starts of the arms that reach it.
        let mut reached_from = vec![BTreeSet::from([ENTRY])];
        for (id, node) in graph.nodes.iter().enumerate().skip(1) {
            let earlier = node.previous.iter().filter(|&&from| from < id);
            let mut arms =
                BTreeSet::from_iter(earlier.flat_map(|&from| &reached_from[from]).copied());
            let last_of_loop = node.previous.iter().filter(|&&from| from > id).max();
            let is_join = match (node.event, last_of_loop) {
                (Event::Loop, Some(&last)) => {
                    states.loops.push(id..=last);
                    true
                }
                (Event::Loop, None) => arms.len() > 1,
                (Event::Statement, _) => arms.len() > 1 && !copies,
                _ => false,
            };
            states.joins.extend(is_join.then_some(id));
            if is_join || graph.is_reachable(id) && node.event.suspends() {
                states.stops.push(id);
                arms = BTreeSet::from([id]);
            }
            reached_from.push(arms);
        }
        for start in [&[ENTRY], &states.stops[..]].concat() {
            let is_stop = |node| states.stops.binary_search(&node).is_ok();
            let nodes = graph.walk(&graph.nodes[start].next, FORWARDS, is_stop);
            states.arms.insert(start, nodes);
        }
        Ok(states)
    }

    pub fn stops_in(&self, nodes: &Range<NodeId>) -> &[NodeId] {
        let before = |node| self.stops.partition_point(|&stop| stop < node);
        &self.stops[before(nodes.start)..before(nodes.end)]
    }

    pub fn suspensions(&self) -> impl Iterator<Item = NodeId> {
        let stops = self.stops.iter().copied();
        stops.filter(|stop| !self.joins.contains(stop))
    }

    pub fn is_in_loop(&self, node: NodeId) -> bool {
        self.loops.iter().any(|nodes| nodes.contains(&node))
    }
}
