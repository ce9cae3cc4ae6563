//! The generated code of one function, formatted for reading.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprMatch, File, ItemImpl, Result, Stmt, parse_quote};

use crate::heapless::Plan;
use crate::heapless::graph::{Event, NodeId};
use crate::names::Runtime;
use crate::pinned;
use crate::syntax::{Function, Lowering, macros};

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

/// Takes out the brackets that make no difference. A machine has many, one pair for each stand-in.
struct Tidy;

impl VisitMut for Tidy {
    /// The printer puts back the parentheses that are needed.
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Paren(inner) = expr
            && let Expr::Unary(_) | Expr::Match(_) = *inner.expr
        {
            *expr = std::mem::replace(&mut inner.expr, Expr::PLACEHOLDER);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        block.stmts.retain(
            |stmt| !matches!(stmt, Stmt::Expr(Expr::Verbatim(nothing), _) if nothing.is_empty()),
        );
        let count = block.stmts.len();
        for (index, stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            match stmt {
                Stmt::Expr(Expr::Block(mut inner), semicolon)
                    if inner.label.is_none()
                        && inner.attrs.is_empty()
                        && can_merge(&inner.block, index + 1 == count) =>
                {
                    if let Some(Stmt::Expr(_, end @ None)) = inner.block.stmts.last_mut() {
                        *end = semicolon.or((index + 1 < count).then(Default::default));
                    }
                    block.stmts.extend(inner.block.stmts);
                }
                other => block.stmts.push(other),
            }
        }
    }
}

/// What a block declares must go out of scope at the same point, and must hide nothing earlier.
fn can_merge(inner: &Block, is_last: bool) -> bool {
    inner.stmts.iter().all(|stmt| match stmt {
        Stmt::Expr(..) => true,
        Stmt::Local(_) => is_last,
        Stmt::Macro(call) => is_last || macros::kind(&call.mac) != macros::Kind::Unknown,
        Stmt::Item(_) => false,
    })
}
