//! The variants of the state enum. Stops that would do the same share one.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::graph::{ENTRY, Event, Graph, NodeId, Open};
use super::saving::Saving;
use super::states::States;

pub struct Variants {
    /// By the node at which its arm begins.
    pub names: BTreeMap<NodeId, String>,
    /// For the start and each stop, the node of its variant.
    pub of_stop: HashMap<NodeId, NodeId>,
    /// The variants that a call of `next` can begin in. Only a jump leads to the others.
    pub resting: HashSet<NodeId>,
}

impl Variants {
    pub fn of(graph: &Graph, states: &States, saving: &Saving, may_merge_yields: bool) -> Self {
        let mut names = BTreeMap::from([(ENTRY, "Start".to_owned())]);
        let mut of_stop = HashMap::from([(ENTRY, ENTRY)]);
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut failures: HashMap<Vec<Open>, NodeId> = HashMap::new();
        for &stop in &states.stops {
            let (kind, variant) = match graph.nodes[stop].event {
                Event::Yield => {
                    let join = idle_until(graph, states, saving, stop).filter(|_| may_merge_yields);
                    ("Yield", join.unwrap_or(stop))
                }
                // All that is left to do is to close the scopes.
                Event::YieldFailure => {
                    let first = failures.entry(saving.kept(graph, stop)).or_insert(stop);
                    ("Failed", *first)
                }
                Event::Loop => ("Loop", stop),
                _ => ("Join", stop),
            };
            let count = counts.entry(kind).or_default();
            *count += 1;
            if variant == stop {
                names.insert(stop, format!("{kind}{count}"));
            }
            of_stop.insert(stop, variant);
        }
        let entered = states.suspensions().chain([ENTRY]);
        let resting = entered.map(|stop| of_stop[&stop]).collect();
        Self {
            names,
            of_stop,
            resting,
        }
    }

    pub fn name(&self, stop: NodeId) -> &str {
        &self.names[&self.of_stop[&stop]]
    }
}

/// What `Debug` and the diagrams call a variant: a caller cannot tell one failure from another.
pub fn shown_name(name: &str) -> &str {
    let is_failure = name.starts_with("Failed");
    if is_failure { "Failed" } else { name }
}

/// The join that the arm after a `yield` would jump to, if it would do nothing on the way.
fn idle_until(graph: &Graph, states: &States, saving: &Saving, stop: NodeId) -> Option<NodeId> {
    let is_idle = |&next: &NodeId| {
        states.joins.contains(&next) && saving.kept(graph, stop) == saving.kept(graph, next)
    };
    // A `yield` has one successor.
    graph.nodes[stop].next.first().copied().filter(is_idle)
}
