//! Finds the values that must have one type without a coercion. `emit::proofs` has rustc check.
//!
//! An arm knows the type of every local from the start, and the written body may learn it later.
//! If rustc knows what type to expect of an `if`, a `match` or a list, it infers each branch at
//! that type. If not, it infers each alone, and then coerces them. So the two could differ, unless
//! the type is written, or no branch needs a coercion.

use std::collections::HashSet;

use syn::Expr;

use crate::body::{Body, Id, Node, bare, declarations, expressions, macro_calls, tail};
use crate::syntax::{finally, has_complete_type, label, macros};

/// For each branch or element, the expression that it is one of.
pub fn find(body: &Body) -> Vec<(&Expr, Id)> {
    let mut typed = HashSet::new();
    for (_, declaration) in declarations(&body.root) {
        if has_complete_type(&declaration.pat) {
            typed.extend(declaration.init.iter().map(|init| bare(&init.expr).id()));
        }
    }
    let mut found = Vec::new();
    for expr in expressions(&body.root) {
        // On the left of `=`, a list is a pattern.
        if let Expr::Assign(assign) = expr {
            let lists = expressions(&assign.left).filter(|part| matches!(part, Expr::Array(_)));
            typed.extend(lists.map(Node::id));
        }
        // The value of a `break` is a branch of its target.
        let whole = body.targets.get(&expr.id()).copied().unwrap_or(expr.id());
        let branches = branches(expr).into_iter().map(bare);
        if typed.contains(&whole) {
            typed.extend(branches.map(Node::id));
        } else if branches.len() > 1 || label(expr).is_some() || whole != expr.id() {
            found.extend(branches.map(|branch| (branch, whole)));
        }
    }
    found
}

fn branches(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Block(inner) => Vec::from_iter(tail(&inner.block)),
        Expr::If(choice) if finally::is_try(expr) => Vec::from_iter(tail(&choice.then_branch)),
        Expr::If(choice) => {
            let otherwise = choice.else_branch.iter().map(|(_, branch)| &**branch);
            otherwise.chain(tail(&choice.then_branch)).collect()
        }
        Expr::Match(choice) => choice.arms.iter().map(|arm| &*arm.body).collect(),
        Expr::Break(jump) => jump.expr.as_deref().into_iter().collect(),
        Expr::Array(array) => array.elems.iter().collect(),
        _ => match macro_calls::opened(expr) {
            Some((written, elements)) if macros::is_list(written) => elements,
            _ => Vec::new(),
        },
    }
}
