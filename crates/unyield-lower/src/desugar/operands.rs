//! Takes a `yield` out of the operands of a call, an operator or a constructor.
//!
//! Whatever is evaluated before it has to be computed first too, and kept.
//!
//! ```text
//! pair(first(), { yield; 2 })   →   let operand = first();
//!                                   let result; { yield; result = 2; }
//!                                   pair(operand, result)
//! ```

use std::mem;

use syn::spanned::Spanned;
use syn::{Error, Expr, Result, Stmt, parse_quote};

use super::fill;
use super::statements::Flattener;
use crate::syntax::query::{
    Search, as_name, bare, field_root, is_comparison, is_compound_assignment, place_root,
};

const ADVICE: &str = "compute the part that yields first, in a `let` of its own";

impl Flattener<'_> {
    pub fn operands(&mut self, expr: &mut Expr, before: &mut Vec<Stmt>) -> Result<()> {
        let span = expr.span();
        let (place, mut values) = split(expr);
        if let Some(place) = place {
            if place.holds_yield() {
                values.insert(0, place);
            } else if values.iter().any(|value| value.holds_yield()) && !can_wait(place, &values) {
                let message = format!(
                    "`generator!` cannot tell how this is used before the `yield`: {ADVICE}"
                );
                return Err(Error::new_spanned(place, message));
            }
        }
        let Some(last) = values.iter().rposition(|value| value.holds_yield()) else {
            return Err(Error::new(
                span,
                format!("a `yield` cannot be in this position: {ADVICE}"),
            ));
        };

        for value in values.into_iter().take(last + 1) {
            if value.holds_yield() {
                self.operand(value, None, before)?;
            } else if has_temporaries(value) {
                let message = format!(
                    "`generator!` cannot keep the temporaries of this across the `yield`: {ADVICE}"
                );
                return Err(Error::new_spanned(value, message));
            } else if !matches!(value, Expr::Lit(_)) {
                let operand = self.names.fresh("operand", value.span());
                let value = mem::replace(value, parse_quote!(#operand));
                before.push(fill(parse_quote!(let #operand = HOLE;), value));
            }
        }
        Ok(())
    }
}

/// The operand that is used as a place, if any, and the others in the order of evaluation.
fn split(expr: &mut Expr) -> (Option<&mut Expr>, Vec<&mut Expr>) {
    match expr {
        Expr::Call(call) => (Some(&mut call.func), call.args.iter_mut().collect()),
        Expr::MethodCall(call) => (Some(&mut call.receiver), call.args.iter_mut().collect()),
        Expr::Index(index) => (Some(&mut index.expr), vec![&mut index.index]),
        Expr::Binary(binary) => {
            match is_compound_assignment(&binary.op) || is_comparison(&binary.op) {
                true => (Some(&mut binary.left), vec![&mut binary.right]),
                false => (None, vec![&mut binary.left, &mut binary.right]),
            }
        }
        // The right side is evaluated first.
        Expr::Assign(assign) if !assign.left.holds_yield() => (None, vec![&mut assign.right]),
        Expr::Tuple(tuple) => (None, tuple.elems.iter_mut().collect()),
        Expr::Array(array) => (None, array.elems.iter_mut().collect()),
        Expr::Struct(fields) => {
            let values = fields.fields.iter_mut().map(|field| {
                field.colon_token.get_or_insert_default();
                &mut field.expr
            });
            (None, values.chain(fields.rest.as_deref_mut()).collect())
        }
        Expr::Range(range) => (
            None,
            range
                .start
                .iter_mut()
                .chain(&mut range.end)
                .map(|end| &mut **end)
                .collect(),
        ),
        Expr::Break(syn::ExprBreak {
            expr: Some(inner), ..
        })
        | Expr::Unary(syn::ExprUnary { expr: inner, .. })
        | Expr::Cast(syn::ExprCast { expr: inner, .. })
        | Expr::Reference(syn::ExprReference { expr: inner, .. })
        | Expr::Try(syn::ExprTry { expr: inner, .. })
        | Expr::Repeat(syn::ExprRepeat { expr: inner, .. })
        | Expr::Field(syn::ExprField { base: inner, .. }) => (None, vec![inner]),
        _ => (None, Vec::new()),
    }
}

/// Whether it makes no difference if `place` is evaluated after `values`.
fn can_wait(place: &Expr, values: &[&mut Expr]) -> bool {
    match field_root(place) {
        root @ Expr::Path(_) => {
            as_name(root).is_none_or(|name| !values.iter().any(|value| value.mentions(name)))
        }
        root => matches!(root, Expr::Lit(_)),
    }
}

/// Whether evaluating `expr` may leave a value that lasts until the end of the statement.
fn has_temporaries(expr: &Expr) -> bool {
    let is_temporary =
        |operand: &Expr| !matches!(place_root(operand), Expr::Path(_) | Expr::Lit(_));
    expr.has(|part| match bare(part) {
        Expr::MethodCall(call) => is_temporary(&call.receiver),
        Expr::Reference(reference) => is_temporary(&reference.expr),
        Expr::Binary(binary) if is_comparison(&binary.op) => {
            is_temporary(&binary.left) || is_temporary(&binary.right)
        }
        Expr::Field(_) | Expr::Index(_) | Expr::Unary(_) => is_temporary(part),
        other => matches!(other, Expr::Match(_) | Expr::Macro(_)),
    })
}
