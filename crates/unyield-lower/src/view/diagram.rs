//! Draws a machine as a mermaid state diagram.
//!
//! Its states are those in which a caller can find it, so joins do not appear. An arrow is one
//! call of `next`, labelled with the conditions that send the machine that way.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::labels;
use crate::body::LocalId;
use crate::body::tree::Id;
use crate::heapless::Plan;
use crate::heapless::graph::{ENTRY, Event, NodeId};
use crate::heapless::variants::{Variants, shown_name};

/// A state that a caller can find the machine in.
pub struct Resting {
    pub node: NodeId,
    pub name: String,
}

/// The start, and each suspension point.
pub fn resting_states(plan: &Plan) -> Vec<Resting> {
    let variants = Variants::of(&plan.graph, &plan.states, &plan.saving, false);
    let state = |node: NodeId| Resting {
        node,
        name: shown_name(variants.name(node)).to_owned(),
    };
    [ENTRY]
        .into_iter()
        .chain(plan.states.suspensions())
        .map(state)
        .collect()
}

pub fn draw(plan: &Plan) -> String {
    let mut states = resting_states(plan);
    let drawing = Drawing {
        plan,
        names: states
            .iter()
            .map(|state| (state.node, state.name.clone()))
            .collect(),
        labels: labels::of_branches(&plan.body),
        outcomes: outcomes(plan),
    };
    let mut drawn = HashSet::new();
    states.retain(|state| drawn.insert(state.name.clone()));

    let mut lines = vec!["stateDiagram-v2".to_owned()];
    for Resting { node, name } in &states {
        let saved = if name == "Failed" {
            String::new()
        } else {
            saved(plan, *node)
        };
        let line_break = if saved.is_empty() { "" } else { "<br>" };
        lines.push(format!(
            "state \"{name}{line_break}{}\" as {name}",
            escape(&saved)
        ));
    }
    lines.push("[*] --> Start".to_owned());
    for Resting { node, name } in &states {
        let mut arrows = drawing.arrows(*node);
        for to in states.iter().map(|state| &*state.name).chain(["Done"]) {
            let Some(ways) = arrows.remove(to) else {
                continue;
            };
            let is_labelled = !ways.is_empty() && ways.iter().all(|way| !way.is_empty());
            let ways: Vec<String> = ways.iter().map(|way| escape(way)).collect();
            let label = is_labelled.then(|| format!(" : {}", ways.join("<br>or ")));
            lines.push(format!("{name} --> {to}{}", label.unwrap_or_default()));
        }
    }
    lines.join("\n    ") + "\n"
}

/// The locals that a state keeps. One in brackets is kept only if it has a destructor.
fn saved(plan: &Plan, state: NodeId) -> String {
    let label = |local: LocalId| {
        let label = plan.body.locals[local].label();
        if plan.saving.locals[local].is_unread {
            format!("({label})")
        } else {
            label
        }
    };
    let locals = plan.saving.kept_locals(&plan.graph, state);
    locals.into_iter().map(label).collect::<Vec<_>>().join(", ")
}

fn ends_a_call(event: Event) -> bool {
    matches!(
        event,
        Event::Yield(_) | Event::YieldFailure(_) | Event::ReturnFailure | Event::End
    )
}

/// For each node, at how many nodes a call that passes through it can end.
fn outcomes(plan: &Plan) -> Vec<usize> {
    let nodes = &plan.graph.nodes;
    let mut outcomes = vec![0; nodes.len()];
    for end in (0..nodes.len()).filter(|&node| ends_a_call(nodes[node].event)) {
        let mut seen = vec![false; nodes.len()];
        let mut pending = vec![end];
        while let Some(node) = pending.pop() {
            if (node == end || !ends_a_call(nodes[node].event)) && !seen[node] {
                seen[node] = true;
                outcomes[node] += 1;
                pending.extend(&nodes[node].previous);
            }
        }
    }
    outcomes
}

struct Drawing<'a> {
    plan: &'a Plan,
    names: HashMap<NodeId, String>,
    labels: HashMap<Id, [String; 2]>,
    outcomes: Vec<usize>,
}

impl Drawing<'_> {
    /// Where a call can lead from `state`, each with the last deciding condition on each way there.
    fn arrows(&self, state: NodeId) -> BTreeMap<&str, Vec<&str>> {
        let nodes = &self.plan.graph.nodes;
        let mut arrows: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        if let Event::YieldFailure(_) = nodes[state].event {
            arrows.insert("Done", Vec::new());
        }
        let mut seen = HashSet::new();
        let mut pending: Vec<_> = nodes[state]
            .next
            .iter()
            .map(|&next| (state, next, ""))
            .collect();
        while let Some((from, node, mut way)) = pending.pop() {
            match nodes[node].event {
                // It decides something if it rules out one of the endings.
                Event::Branch(test, holds) if self.outcomes[node] != self.outcomes[from] => {
                    way = &self.labels[&test][usize::from(holds)];
                }
                Event::YieldFailure(_) | Event::ReturnFailure => way = "? fails",
                _ => {}
            }
            if ends_a_call(nodes[node].event) {
                let to = self.names.get(&node).map_or("Done", String::as_str);
                let ways = arrows.entry(to).or_default();
                if !ways.contains(&way) {
                    ways.push(way);
                }
            } else if seen.insert((node, way)) {
                pending.extend(nodes[node].next.iter().rev().map(|&next| (node, next, way)));
            }
        }
        arrows
    }
}

/// Mermaid gives most punctuation a meaning, and one word.
fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        ' ' | '.' | ',' | '(' | ')' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    text.chars()
        .map(escape)
        .collect::<String>()
        .replace("direction", "#100;irection")
}
