//! What an expression does with the expressions just inside it.

use syn::{Expr, Stmt, UnOp};

use super::{Body, Node, Part, bare, expressions, macro_calls, parts};
use crate::syntax::macros::Kind;
use crate::syntax::{Operator, as_variable};

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// Moves or copies it, whatever its type.
    Value,
    /// May borrow it, or use a part of it. If it is not a place, it is put in a temporary.
    Place,
}

/// The operands, in the order in which they run. `usage` is that of the whole.
pub fn operands<'a>(body: &Body, expr: &'a Expr, usage: Usage) -> Vec<(&'a Expr, Usage)> {
    use Usage::{Place, Value};
    let places: Vec<&Expr> = match expr {
        Expr::Paren(inner) => return vec![(&inner.expr, usage)],
        Expr::Group(inner) => return vec![(&inner.expr, usage)],
        Expr::Call(call) if macro_calls::opened(expr).is_some() => {
            let usage = match macro_calls::kind(expr) {
                Some(Kind::Inert) => return Vec::new(),
                Some(Kind::Values) => Value,
                _ => Place,
            };
            return call.args.iter().map(|value| (value, usage)).collect();
        }
        Expr::Assign(assign) => {
            // A left side that is a pattern may leave some of the value. So may a unit struct.
            let is_item =
                matches!(bare(&assign.left), Expr::Path(_)) && body.local(&assign.left).is_none();
            let is_pattern = is_item || fields(&assign.left).is_some();
            let usage = if is_pattern { Place } else { Value };
            return [vec![(&*assign.right, usage)], assignees(&assign.left)].concat();
        }
        Expr::Binary(binary) => match Operator::of(expr) {
            Some(Operator::CompoundAssignment) => {
                return vec![(&binary.right, Value), (&binary.left, Place)];
            }
            Some(Operator::Comparison) => vec![&binary.left, &binary.right],
            _ => Vec::new(),
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => vec![&unary.expr],
        Expr::Field(field) => vec![&field.base],
        Expr::Index(index) => vec![&index.expr],
        Expr::Reference(borrow) => vec![&borrow.expr],
        Expr::RawAddr(borrow) => vec![&borrow.expr],
        Expr::Call(call) => vec![&call.func],
        Expr::MethodCall(call) => vec![&call.receiver],
        Expr::Struct(value) => value.rest.as_deref().into_iter().collect(),
        Expr::Let(test) if as_variable(&test.pat).is_none() => vec![&test.expr],
        _ => Vec::new(),
    };
    let is_place = |operand: &Expr| places.iter().any(|place| place.id() == operand.id());
    let operands = parts(expr).filter_map(|part| match part {
        Part::Expr(operand) => Some((operand, if is_place(operand) { Place } else { Value })),
        Part::Block(_) => None,
    });
    operands.collect()
}

/// The expressions that may give `expr` its value, or an element of it, unless that is plainly `()` or `!`.
pub fn results<'a>(body: &Body, expr: &'a Expr) -> Vec<&'a Expr> {
    use Expr::*;
    let last = |part| match part {
        Part::Expr(inner) => Some(inner),
        Part::Block(block) => match block.stmts.last()? {
            Stmt::Expr(tail, None) => Some(tail),
            _ => None,
        },
    };
    let branches: Vec<&Expr> = match expr {
        Paren(_) | Group(_) | Block(_) | Array(_) | Repeat(_) => {
            parts(expr).flat_map(last).collect()
        }
        If(_) => parts(expr).skip(1).flat_map(last).collect(),
        Match(choice) => choice.arms.iter().map(|arm| &*arm.body).collect(),
        Loop(_) | While(_) | ForLoop(_) | Break(_) | Continue(_) | Return(_) => Vec::new(),
        Assign(_) | Yield(_) => Vec::new(),
        _ if macro_calls::kind(expr) == Some(Kind::Panic) => Vec::new(),
        _ if Operator::of(expr) == Some(Operator::CompoundAssignment) => Vec::new(),
        _ => return vec![expr],
    };
    let given = expressions(expr).filter_map(|jump| match jump {
        Break(out) if body.targets.get(&jump.id()) == Some(&expr.id()) => out.expr.as_deref(),
        _ => None,
    });
    let nested = branches.into_iter().flat_map(|one| results(body, one));
    nested.chain(given).collect()
}

/// The parts of a left side that takes a value apart.
fn fields(left: &Expr) -> Option<Vec<&Expr>> {
    match bare(left) {
        Expr::Tuple(tuple) => Some(tuple.elems.iter().collect()),
        Expr::Array(array) => Some(array.elems.iter().collect()),
        Expr::Call(call) if macro_calls::opened(left).is_none() => Some(call.args.iter().collect()),
        Expr::Struct(value) => Some(value.fields.iter().map(|field| &field.expr).collect()),
        Expr::Infer(_) | Expr::Range(_) => Some(Vec::new()),
        _ => None,
    }
}

fn assignees(left: &Expr) -> Vec<(&Expr, Usage)> {
    match fields(left) {
        Some(fields) => fields.into_iter().flat_map(assignees).collect(),
        None => vec![(left, Usage::Place)],
    }
}
