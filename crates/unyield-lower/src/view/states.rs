//! The states in which a caller can find a machine, as text and as a mermaid diagram.
//!
//! Joins are not among them. An arrow is one call of `next`, labelled with the conditions on its way.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::labels;
use crate::body::{Id, LocalId};
use crate::heapless::Plan;
use crate::heapless::graph::{BACKWARDS, ENTRY, Event, NodeId, Open};
use crate::heapless::saving::Home;
use crate::heapless::variants::{Variants, shown_name};
use crate::syntax::Lowering;

/// The names of the states that a caller can find the machine in: the start, and each suspension point.
pub fn resting_states(plan: &Plan) -> BTreeMap<NodeId, String> {
    let variants = Variants::of(&plan.graph, &plan.states, &plan.saving, false);
    let named = |node| (node, shown_name(variants.name(node)).to_owned());
    BTreeMap::from_iter(plan.states.suspensions().chain([ENTRY]).map(named))
}

/// For each state that a caller can find the machine in: what it saves, and why.
pub fn explain(plan: &Plan) -> String {
    let mut text = String::new();
    for (node, name) in resting_states(plan) {
        let kept = plan.saving.kept(&plan.graph, node);
        text += &format!("{name}{}\n", if kept.is_empty() { ": nothing" } else { "" });
        for open in kept {
            let Open::Local(local) = open else {
                text += "  a `finally` to run\n";
                continue;
            };
            let place = match plan.saving.home(local) {
                _ if plan.function.lowering == Lowering::Pinned => "",
                Home::Slot => ", in a slot",
                _ => ", in the state",
            };
            let reason = if node == ENTRY {
                "it is a parameter"
            } else if plan.graph.is_shared_at(local, node) {
                "a `finally` uses it"
            } else if plan.saving.locals[local].mentioned[node] {
                "it is used again"
            } else {
                "it may have a destructor"
            };
            text += &format!("  {}{place}: {reason}\n", plan.body.locals[local].label());
        }
    }
    text
}

pub fn draw(plan: &Plan) -> String {
    let drawing = Drawing {
        plan,
        names: resting_states(plan),
        labels: labels::of_branches(&plan.body),
        outcomes: outcomes(plan),
    };
    let mut drawn = HashSet::new();
    let states = Vec::from_iter(drawing.names.iter().filter(|&(_, name)| drawn.insert(name)));

    let mut lines = vec!["stateDiagram-v2".to_owned()];
    for &(&node, name) in &states {
        let saved = escape(&saved(plan, node));
        lines.push(match saved.is_empty() || name == "Failed" {
            true => format!("state \"{name}\" as {name}"),
            false => format!("state \"{name}<br>{saved}\" as {name}"),
        });
    }
    lines.push("[*] --> Start".to_owned());
    for &(&node, name) in &states {
        let mut arrows = drawing.arrows(node);
        for to in states.iter().map(|(_, name)| name.as_str()).chain(["Done"]) {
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
    let label = |local: LocalId| match plan.saving.locals[local].is_unread {
        true => format!("({})", plan.body.locals[local].label()),
        false => plan.body.locals[local].label(),
    };
    let locals = plan.saving.kept_locals(&plan.graph, state);
    locals.into_iter().map(label).collect::<Vec<_>>().join(", ")
}

fn ends_a_call(event: Event) -> bool {
    event.suspends() || matches!(event, Event::ReturnFailure | Event::End)
}

/// For each node, at how many nodes a call that passes through it can end.
fn outcomes(plan: &Plan) -> Vec<usize> {
    let nodes = &plan.graph.nodes;
    let mut outcomes = vec![0; nodes.len()];
    for end in (0..nodes.len()).filter(|&node| ends_a_call(nodes[node].event)) {
        let is_other_end = |node: NodeId| node != end && ends_a_call(nodes[node].event);
        for node in plan.graph.walk(&[end], BACKWARDS, is_other_end) {
            outcomes[node] += usize::from(!is_other_end(node));
        }
    }
    outcomes
}

struct Drawing<'a> {
    plan: &'a Plan,
    names: BTreeMap<NodeId, String>,
    labels: HashMap<Id, [String; 2]>,
    outcomes: Vec<usize>,
}

impl Drawing<'_> {
    /// Where a call can lead from `state`, each with the last deciding condition on each way there.
    fn arrows(&self, state: NodeId) -> BTreeMap<&str, Vec<&str>> {
        let nodes = &self.plan.graph.nodes;
        let mut arrows: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        if let Event::YieldFailure = nodes[state].event {
            arrows.insert("Done", Vec::new());
        }
        let mut seen = HashSet::new();
        let mut pending = Vec::from_iter(nodes[state].next.iter().map(|&next| (state, next, "")));
        while let Some((from, node, mut way)) = pending.pop() {
            match nodes[node].event {
                // It decides something if it rules out one of the endings.
                Event::Branch(test, holds) if self.outcomes[node] != self.outcomes[from] => {
                    way = &self.labels[&test][usize::from(holds)];
                }
                Event::YieldFailure | Event::ReturnFailure => way = "? fails",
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
    let escaped: String = text.chars().map(escape).collect();
    escaped.replace("direction", "#100;irection")
}
