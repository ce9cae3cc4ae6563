//! The generated code of one function, formatted for reading.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{ExprMatch, File, ItemImpl, Result, parse_quote};

use super::tidy::Tidy;
use crate::heapless::Plan;
use crate::heapless::graph::{Event, NodeId};
use crate::names::Runtime;
use crate::pinned;
use crate::syntax::{Function, Lowering};

/// Begins a doc comment that is to be printed as an ordinary one.
const COMMENT: &str = "\u{1}";

pub fn runtime() -> Runtime {
    Runtime(quote!(unyield))
}

pub fn of(function: Function) -> Result<String> {
    if function.lowering == Lowering::Pinned {
        let code = format(pinned::lower(function, &runtime()), Vec::new())?;
        return Ok("// rustc makes the machine, from this `async` block.\n".to_owned() + &code);
    }
    let plan = Plan::of(function)?;
    format(plan.lower(&runtime(), false)?, arm_comments(&plan))
}

/// What each arm is for.
fn arm_comments(plan: &Plan) -> Vec<String> {
    let line = |node: NodeId| plan.graph.nodes[node].position.span.start().line;
    let mut comments = Vec::new();
    for &start in plan.variants.names.keys() {
        let mut text = match plan.graph.nodes[start].event {
            Event::Yield => format!("Resumes after the yield on line {}", line(start)),
            Event::YieldFailure => format!("Cleans up after the `?` on line {}", line(start)),
            Event::Loop => format!("Goes round the loop on line {}", line(start)),
            Event::Statement => format!("Goes on from line {}, where paths meet", line(start)),
            _ => "Runs from the top".to_owned(),
        };
        for stop in plan.states.suspensions().filter(|&stop| stop != start) {
            if plan.graph.nodes[stop].event == Event::Yield && plan.variants.of_stop[&stop] == start
            {
                text += &format!(", also after the yield on line {}", line(stop));
            }
        }
        comments.push(text);
    }
    comments.push("Has finished".to_owned());
    comments
}

fn format(item: TokenStream, comments: Vec<String>) -> Result<String> {
    let mut file: File = syn::parse2(item.clone())?;
    Tidy.visit_file_mut(&mut file);
    CommentArms(comments).visit_file_mut(&mut file);
    let mut text = prettyplease::unparse(&file).replace(&format!("///{COMMENT}"), "// ");
    // The macro spells these out in case they have been shadowed, which a file shows plainly.
    for module in "option::Option result::Result clone default iter".split(' ') {
        let path = format!("::core::{module}::");
        if !item.to_string().contains(&format!("\"{path}")) {
            text = text.replace(&path, "");
        }
    }
    // An arm need not use all that it restores.
    Ok(format!("#[allow(unused)]\n{text}"))
}

struct CommentArms(Vec<String>);

impl VisitMut for CommentArms {
    /// The outermost one is the machine's.
    fn visit_expr_match_mut(&mut self, machine: &mut ExprMatch) {
        for (arm, comment) in machine.arms.iter_mut().zip(&self.0) {
            let text = format!("{COMMENT}{comment}.");
            arm.attrs.push(parse_quote!(#[doc = #text]));
        }
    }

    fn visit_item_impl_mut(&mut self, _: &mut ItemImpl) {}
}
