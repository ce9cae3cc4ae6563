//! Stage 4: the points at which the machine can be entered.
//!
//! One is the start, and one comes after each `yield`. Each has an *arm*: the code that runs from
//! there. A statement that two arms both reach would have to be written twice, so it starts an
//! arm of its own, a *join*, and they jump to that.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::graph::{ENTRY, Event, Graph, NodeId};

/// A state is known by the node at which its arm begins.
pub type StateId = NodeId;

pub struct States {
    /// The start, the yields and the joins that can be reached, in source order.
    pub all: Vec<StateId>,
    pub joins: BTreeSet<StateId>,
    /// The yields, the joins and the failures of `?`: wherever an arm is left with scopes open.
    pub stops: Vec<NodeId>,
    /// The nodes of each loop that goes round after a yield.
    pub loops: Vec<RangeInclusive<NodeId>>,
    reached_from: Vec<ReachedFrom>,
}

#[derive(Clone, Copy, PartialEq)]
enum ReachedFrom {
    Nowhere,
    One(StateId),
    Several,
}

impl ReachedFrom {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nowhere, either) | (either, Self::Nowhere) => either,
            _ if self == other => self,
            _ => Self::Several,
        }
    }
}

impl States {
    pub fn of(graph: &Graph) -> Self {
        // Each loop is taken to stay within one arm, until its back edge shows otherwise.
        let mut shared_heads = BTreeSet::new();
        loop {
            let states = Self::with(graph, &shared_heads);
            let known = shared_heads.len();
            for (head, node) in graph.nodes.iter().enumerate() {
                let here = states.reached_from[head];
                if matches!(node.event, Event::Statement)
                    && node
                        .previous
                        .iter()
                        .any(|&from| from > head && here.or(states.reached_from[from]) != here)
                {
                    shared_heads.insert(head);
                }
            }
            if shared_heads.len() == known {
                return states;
            }
        }
    }

    fn with(graph: &Graph, shared_heads: &BTreeSet<NodeId>) -> Self {
        let mut states = Self {
            all: vec![ENTRY],
            joins: BTreeSet::new(),
            stops: Vec::new(),
            loops: (shared_heads.iter())
                .map(|&head| {
                    head..=graph.nodes[head]
                        .previous
                        .iter()
                        .copied()
                        .fold(head, NodeId::max)
                })
                .collect(),
            reached_from: vec![ReachedFrom::One(ENTRY)],
        };
        for (id, node) in graph.nodes.iter().enumerate().skip(1) {
            let earlier = node.previous.iter().filter(|&&from| from < id);
            let mut reached = earlier.fold(ReachedFrom::Nowhere, |all, &from| {
                all.or(states.reached_from[from])
            });
            let is_join = matches!(node.event, Event::Statement)
                && (reached == ReachedFrom::Several || shared_heads.contains(&id));
            let begins_arm = is_join || matches!(node.event, Event::Yield(_));
            if reached != ReachedFrom::Nowhere
                && (begins_arm || matches!(node.event, Event::Fail(_)))
            {
                states.stops.push(id);
                states.joins.extend(is_join.then_some(id));
                if begins_arm {
                    states.all.push(id);
                    reached = ReachedFrom::One(id);
                }
            }
            states.reached_from.push(reached);
        }
        states
    }

    pub fn loops_around(&self, node: NodeId) -> impl Iterator<Item = &RangeInclusive<NodeId>> {
        self.loops.iter().filter(move |nodes| nodes.contains(&node))
    }

    pub fn is_reachable(&self, node: NodeId) -> bool {
        self.reached_from[node] != ReachedFrom::Nowhere
    }

    /// The arm that holds the code of a node.
    pub fn arm_of(&self, node: NodeId) -> Option<StateId> {
        match self.reached_from[node] {
            ReachedFrom::One(state) => Some(state),
            _ => None,
        }
    }

    /// The arms that run into a join.
    pub fn sources(&self, graph: &Graph, join: StateId) -> BTreeSet<StateId> {
        let (mut sources, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = graph.nodes[join].previous.clone();
        while let Some(node) = pending.pop() {
            match self.reached_from[node] {
                ReachedFrom::One(state) => drop(sources.insert(state)),
                ReachedFrom::Several if seen.insert(node) => {
                    pending.extend(&graph.nodes[node].previous)
                }
                _ => {}
            }
        }
        sources
    }
}
