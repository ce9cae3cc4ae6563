//! What each stage has made of a generator, as text.

use quote::quote;
use syn::Result;

use crate::emit::naming::Naming;
use crate::graph::{ENTRY, Event, NodeId, Open};
use crate::guess::Proof;
use crate::ir::LocalId;
use crate::ir::print::{AsWritten, Printer};
use crate::layout::Room;
use crate::plan::Plan;
use crate::saving::Home;
use crate::syntax::finally::MARKER;

pub fn all(plan: &Plan) -> Result<String> {
    let sections = [
        ("desugared", desugared(plan)?),
        ("graph", graph(plan)),
        ("guesses", guesses(plan)),
        ("states", states(plan)),
        ("saved", saved(plan)),
        ("slots", slots(plan, &plan.layout.top) + "\n"),
    ];
    Ok(sections
        .map(|(title, text)| format!("== {title}\n{text}"))
        .join("\n"))
}

fn desugared(plan: &Plan) -> Result<String> {
    let (name, body) = (
        &plan.function.signature.ident,
        AsWritten.block(&plan.body.block, &[]),
    );
    let mut file = syn::parse2(quote!(fn #name() #body))?;
    super::tidy::file(&mut file);
    let text = prettyplease::unparse(&file).replace("::core::iter::", "");
    let (mut lines, mut tries) = (Vec::new(), Vec::new());
    for line in text.lines() {
        let (margin, code) = line.split_at(line.len() - line.trim_start().len());
        tries.extend(line.contains(MARKER).then_some(margin));
        lines.push(
            match code == "} else {" && tries.pop_if(|it| *it == margin).is_some() {
                true => format!("{margin}}} finally {{\n"),
                false => line.replace(&format!("if {MARKER}"), "try") + "\n",
            },
        );
    }
    Ok(lines.concat())
}

/// The nodes that are more than a place for edges to meet.
fn is_shown(plan: &Plan, node: NodeId) -> bool {
    let is_idle = matches!(
        plan.graph.nodes[node].event,
        Event::Nothing | Event::Statement { .. } | Event::Branch(..)
    );
    !is_idle || node == ENTRY || plan.states.is_stop(node)
}

fn graph(plan: &Plan) -> String {
    let line = |id: NodeId| {
        let event = match plan.graph.nodes[id].event {
            Event::Declare(local) => format!("declare {}", plan.label(local)),
            Event::Assign(local) => format!("assign {}", plan.label(local)),
            Event::Use(local, usage) => format!("{:?} {}", usage.claim(), plan.label(local)),
            Event::Yield(span) => format!("yield, line {}", span.start().line),
            Event::Fail(span) => format!("`?` fails, line {}", span.start().line),
            Event::Error => "return an error".to_owned(),
            Event::End => "end".to_owned(),
            _ if id == ENTRY => "start".to_owned(),
            _ => "join".to_owned(),
        };
        let (mut seen, mut pending) = (
            std::collections::BTreeSet::new(),
            plan.graph.nodes[id].next.clone(),
        );
        while let Some(node) = pending.pop() {
            if seen.insert(node) && !is_shown(plan, node) {
                pending.extend(&plan.graph.nodes[node].next);
            }
        }
        let next: Vec<String> = seen
            .iter()
            .filter(|&&it| is_shown(plan, it))
            .map(|it| it.to_string())
            .collect();
        let arrow = if next.is_empty() { "" } else { "->" };
        format!("{id:>4}  {event:<28} {arrow} {}", next.join(", "))
            .trim_end()
            .to_owned()
            + "\n"
    };
    (0..plan.graph.nodes.len())
        .filter(|&id| is_shown(plan, id))
        .map(line)
        .collect()
}

fn guesses(plan: &Plan) -> String {
    let mut lines = String::new();
    for (local, described) in plan.described.iter().enumerate() {
        let (name, facts) = (plan.label(local), &plan.saving.locals[local]);
        if described.shape.proof() == Proof::NoDestructor {
            lines += &format!("{name} is plain; proof: {:?}\n", described.shape.proof());
        }
        for &node in plan.graph.lives[local]
            .uses
            .iter()
            .filter(|&&it| facts.is_last_use(&plan.graph, it))
        {
            if let Some(usage) = plan.graph.use_at(node).filter(|_| !described.is_plain()) {
                let action = plan.action(local, Some(node));
                lines += &format!(
                    "last use of {name}, at {node}: {action:?}; proof: {:?}\n",
                    usage.proof()
                );
            }
        }
    }
    if lines.is_empty() {
        "none\n".to_owned()
    } else {
        lines
    }
}

fn states(plan: &Plan) -> String {
    let names = Naming::of(plan, false);
    let line = |(state, name): (&NodeId, &syn::Ident)| {
        let is_end = |&&it: &&NodeId| it != *state || !plan.states.joins.contains(state);
        let ends = plan.states.arms[state]
            .nodes
            .iter()
            .filter(is_end)
            .filter(|&&it| {
                plan.states.is_stop(it)
                    || matches!(plan.graph.nodes[it].event, Event::End | Event::Error)
            });
        let mut ends: Vec<String> = ends.map(|&it| names.variant(it).to_string()).collect();
        let mut seen = std::collections::HashSet::new();
        ends.retain(|it| seen.insert(it.clone()));
        let ends = if ends.is_empty() {
            "Done".to_owned()
        } else {
            ends.join(", ")
        };
        format!("{name}, at {state}: leads to {ends}\n")
    };
    names.variants.iter().map(line).collect()
}

/// For each state that a caller can find the machine in: what it saves, where, and why.
pub fn saved(plan: &Plan) -> String {
    let (mut text, mut written) = (String::new(), std::collections::HashSet::new());
    for (&state, name) in &Naming::of(plan, false).variants {
        if plan.states.joins.contains(&state) || !written.insert(name.clone()) {
            continue;
        }
        let kept = plan.kept(state);
        text += &format!("{name}{}\n", if kept.is_empty() { ": nothing" } else { "" });
        for open in kept {
            let Open::Local(local) = open else {
                text += "  a `finally` to run\n";
                continue;
            };
            let facts = &plan.saving.locals[local];
            let place = if facts.home == Home::Variable {
                "in the state"
            } else {
                "in a slot"
            };
            let reason = if state == ENTRY {
                "it is a parameter"
            } else {
                facts.reason
            };
            text += &format!("  {}, {place}: {reason}\n", plan.label(local));
        }
    }
    text
}

/// `(a, b)` lie side by side, `[a | b]` share their room, and in `a -> b`, `b` inherits it.
fn slots(plan: &Plan, rooms: &[Room]) -> String {
    let room = |room: &Room| {
        let mut groups: Vec<(&LocalId, _)> = plan
            .layout
            .groups
            .iter()
            .filter(|it| it.1.within == *room)
            .collect();
        groups.sort_by_key(|it| it.1.place);
        let sharers: Vec<String> = groups.iter().map(|it| slots(plan, &it.1.rooms)).collect();
        match *room {
            Room::Slot(local)
                if let Some(&[heir]) = plan.layout.heirs.get(&local).map(Vec::as_slice)
                    && sharers.is_empty() =>
            {
                format!("{} -> [{}]", plan.label(local), plan.label(heir))
            }
            Room::Slot(local) if sharers.is_empty() => plan.label(local),
            Room::Slot(local) => format!("{} -> [{}]", plan.label(local), sharers.join(" | ")),
            Room::Shared(_) => format!("[{}]", sharers.join(" | ")),
        }
    };
    match rooms {
        [only] => room(only),
        _ => format!(
            "({})",
            rooms.iter().map(room).collect::<Vec<_>>().join(", ")
        ),
    }
}
