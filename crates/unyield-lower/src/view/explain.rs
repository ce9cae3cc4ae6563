//! The control-flow graph of a generator and what it saves, as text.

use super::diagram::resting_states;
use crate::body::LocalId;
use crate::heapless::Plan;
use crate::heapless::graph::{ENTRY, Event, FORWARDS, NodeId, Open};
use crate::heapless::saving::Home;
use crate::syntax::Lowering;

pub fn all(plan: &Plan) -> String {
    format!("== graph\n{}\n== saved\n{}", graph(plan), saved(plan))
}

/// The nodes that are more than a place for edges to meet.
fn describe(plan: &Plan, node: NodeId) -> Option<String> {
    let label = |local: LocalId| plan.body.locals[local].label();
    Some(match plan.graph.nodes[node].event {
        Event::Assign(local) => format!("assign {}", label(local)),
        Event::Move(local) => format!("move or copy {}", label(local)),
        Event::Use(local) => format!("use {}", label(local)),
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
    let line = |id: NodeId| {
        let event = describe(plan, id)?;
        let is_shown = |node| describe(plan, node).is_some();
        let after = &plan.graph.nodes[id].next;
        let mut seen = plan.graph.walk(after, FORWARDS, is_shown);
        seen.retain(|&node| is_shown(node));
        let next: Vec<String> = seen.iter().map(NodeId::to_string).collect();
        let arrow = if next.is_empty() { "" } else { "->" };
        let line = format!("{id:>4}  {event:<28} {arrow} {}", next.join(", "));
        Some(format!("{}\n", line.trim_end()))
    };
    (0..plan.graph.nodes.len()).filter_map(line).collect()
}

/// For each state that a caller can find the machine in: what it saves, and why.
pub fn saved(plan: &Plan) -> String {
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
