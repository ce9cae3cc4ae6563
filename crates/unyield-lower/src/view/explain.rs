//! What a generator saves, as text.

use super::diagram::resting_states;
use crate::heapless::Plan;
use crate::heapless::graph::{ENTRY, Open};
use crate::heapless::saving::Home;
use crate::syntax::Lowering;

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
