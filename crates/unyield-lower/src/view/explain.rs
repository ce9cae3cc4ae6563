//! What each analysis has made of a generator, as text.

use std::collections::BTreeSet;

use super::diagram::{Resting, resting_states};
use crate::body::LocalId;
use crate::heapless::Plan;
use crate::heapless::graph::{ENTRY, Event, NodeId, Open};

use crate::heapless::saving::Home;
use crate::syntax::Lowering;

pub fn all(plan: &Plan) -> String {
    let mut sections = vec![("graph", graph(plan)), ("saved", saved(plan))];
    // rustc chooses its own arms.
    if plan.function.lowering == Lowering::Heapless {
        sections.insert(1, ("states", states(plan)));
    }
    let sections = sections
        .iter()
        .map(|(title, text)| format!("== {title}\n{text}"));
    sections.collect::<Vec<_>>().join("\n")
}

fn label(plan: &Plan, local: LocalId) -> String {
    plan.body.locals[local].label()
}

/// The nodes that are more than a place for edges to meet.
fn describe(plan: &Plan, node: NodeId) -> Option<String> {
    Some(match plan.graph.nodes[node].event {
        Event::Declare(local) => format!("declare {}", label(plan, local)),
        Event::Assign(local) => format!("assign {}", label(plan, local)),
        Event::Move(local) => format!("move or copy {}", label(plan, local)),
        Event::Use(local) => format!("use {}", label(plan, local)),
        Event::Yield(span) => format!("yield, line {}", span.start().line),
        Event::YieldFailure(span) => format!("`?` fails, line {}", span.start().line),
        Event::ReturnFailure => "return an error".to_owned(),
        Event::End => "end".to_owned(),
        _ if node == ENTRY => "start".to_owned(),
        _ if plan.states.is_stop(node) => "join".to_owned(),
        _ => return None,
    })
}

fn graph(plan: &Plan) -> String {
    let nodes = &plan.graph.nodes;
    let line = |id: NodeId| {
        let event = describe(plan, id)?;
        let mut seen = BTreeSet::new();
        let mut pending = nodes[id].next.clone();
        while let Some(node) = pending.pop() {
            if seen.insert(node) && describe(plan, node).is_none() {
                pending.extend(&nodes[node].next);
            }
        }
        seen.retain(|&node| describe(plan, node).is_some());
        let next: Vec<String> = seen.iter().map(NodeId::to_string).collect();
        let arrow = if next.is_empty() { "" } else { "->" };
        let line = format!("{id:>4}  {event:<28} {arrow} {}", next.join(", "));
        Some(format!("{}\n", line.trim_end()))
    };
    (0..nodes.len()).filter_map(line).collect()
}

fn states(plan: &Plan) -> String {
    let line = |(&start, name): (&NodeId, &String)| {
        let nodes = &plan.states.arms[&start];
        let mut ends = Vec::new();
        for &node in nodes.iter().filter(|&&node| plan.states.is_stop(node)) {
            // A join's own loop goes round inside its arm.
            let is_own_loop = node == start && plan.states.joins.contains(&node);
            if !is_own_loop && !ends.contains(&plan.variants.name(node)) {
                ends.push(plan.variants.name(node));
            }
        }
        let is_last = |&node: &NodeId| {
            matches!(
                plan.graph.nodes[node].event,
                Event::End | Event::ReturnFailure
            )
        };
        if ends.is_empty() || nodes.iter().any(is_last) {
            ends.push("Done");
        }
        format!("{name}, at {start}: leads to {}\n", ends.join(", "))
    };
    plan.variants.names.iter().map(line).collect()
}

/// For each state that a caller can find the machine in: what it saves, and why.
pub fn saved(plan: &Plan) -> String {
    let mut text = String::new();
    for Resting { node, name } in resting_states(plan) {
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
            text += &format!("  {}{place}: {reason}\n", label(plan, local));
        }
    }
    text
}
