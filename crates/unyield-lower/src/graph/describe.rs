//! What can be told about the type of a value from the way that it is written.

use quote::ToTokens;
use syn::{Expr, Lit, Stmt, UnOp};

use super::builder::Builder;
use super::declarations::Subject;
use super::{Hints, Usage};
use crate::desugar::iterated;
use crate::guess::{self, Shape};
use crate::syntax::macros;
use crate::syntax::query::{Search, as_name, bare, is_comparison, is_lazy, place_root};

impl Builder {
    pub fn describe(&self, expr: &Expr) -> Subject {
        let shape = self.shape(expr);
        let hints = match self.resolve(expr) {
            Some(source) => Hints {
                is_unconfirmed: false,
                ..self.graph.locals[source].hints
            },
            None => self.hints(expr, shape),
        };
        Subject {
            local: None,
            is_guarded: false,
            shape,
            hints,
        }
    }

    fn hints(&self, expr: &Expr, shape: Shape) -> Hints {
        let is_enumerate = |source: &Expr| matches!(bare(source), Expr::MethodCall(call) if call.method == "enumerate");
        let names_a_reader = |part: &Expr| matches!(part, Expr::Path(path) if guess::is_reader(&path.to_token_stream()));
        let may_be_called_once = match bare(expr) {
            Expr::Closure(closure) => self.may_own_a_local(&closure.body),
            _ => false,
        };
        let hides_a_type = |part: &Expr| {
            matches!(
                part,
                Expr::MethodCall(_) | Expr::Closure(_) | Expr::Call(_) | Expr::Struct(_)
            )
        };
        Hints {
            borrows_a_local: self.borrows_a_local(expr),
            is_open_ended: is_open_ended(expr),
            is_small: is_cursor(expr),
            is_named_by_macro: false,
            is_handle: guess::makes_handle(expr),
            is_enumerated: iterated(expr).is_some_and(is_enumerate),
            is_reader: expr.has(names_a_reader),
            when_called: may_be_called_once.then_some(Usage::Consume),
            is_unconfirmed: matches!(shape, Shape::Scalar | Shape::Plain)
                && !matches!(expr, Expr::Reference(_))
                && expr.has(hides_a_type),
        }
    }

    fn shape(&self, expr: &Expr) -> Shape {
        let scalar_if = |is_scalar| {
            if is_scalar {
                Shape::Scalar
            } else {
                Shape::Unknown
            }
        };
        let is_scalar = |operand: &Expr| self.shape(operand) == Shape::Scalar;
        match bare(expr) {
            Expr::Lit(literal)
                if matches!(literal.lit, Lit::Str(_) | Lit::ByteStr(_) | Lit::CStr(_)) =>
            {
                Shape::Plain
            }
            Expr::Lit(_) => Shape::Scalar,
            Expr::Reference(_) | Expr::RawAddr(_) => Shape::Plain,
            Expr::Path(_) => self
                .resolve(expr)
                .map_or(Shape::Unknown, |local| self.graph.locals[local].shape),
            Expr::Cast(cast) => Shape::of_type(&cast.ty),
            Expr::Tuple(tuple) => {
                Shape::made_of(tuple.elems.iter().map(|element| self.shape(element)))
            }
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                scalar_if(is_scalar(&unary.expr))
            }
            Expr::Binary(binary) if is_comparison(&binary.op) || is_lazy(&binary.op) => {
                Shape::Scalar
            }
            Expr::Binary(binary) => scalar_if(is_scalar(&binary.left) && is_scalar(&binary.right)),
            Expr::MethodCall(call) => scalar_if(guess::counts(call)),
            Expr::Closure(closure)
                if closure.capture.is_none() && !self.may_own_a_local(&closure.body) =>
            {
                Shape::Plain
            }
            init if iterated(init).is_some_and(is_counter) => Shape::Counter,
            init if self.wraps_a_borrow(init) => Shape::Plain,
            _ => Shape::Unknown,
        }
    }

    /// Whether the value is built around a borrow of a `let`, as in `Parser::new(&line)`.
    /// It could not be saved, so the only hope is that it need not be.
    fn wraps_a_borrow(&self, expr: &Expr) -> bool {
        let is_borrow = |part: &Expr| match part {
            Expr::Reference(reference) => self.resolve(&reference.expr).is_some_and(|lender| {
                let lender = &self.graph.locals[lender];
                !lender.is_plain() && !lender.hints.is_handle
            }),
            _ => false,
        };
        match expr {
            Expr::Struct(fields) => fields.fields.iter().any(|field| is_borrow(&field.expr)),
            Expr::Call(call) => guess::builds_view(&call.func) && call.args.iter().any(is_borrow),
            _ => false,
        }
    }

    /// Whether the body of a closure passes on a local that might have a destructor.
    fn may_own_a_local(&self, body: &Expr) -> bool {
        let is_owned = |expr: &Expr| {
            self.resolve(expr)
                .is_some_and(|local| !self.graph.locals[local].is_plain())
        };
        let is_tail_owned = |block: &syn::Block| match block.stmts.last() {
            Some(Stmt::Expr(tail, _)) => is_owned(tail),
            _ => false,
        };
        is_owned(body)
            || body.has(|part| match part {
                Expr::Call(call) => {
                    macros::opened(call).is_none() && call.args.iter().any(is_owned)
                }
                Expr::MethodCall(call) => call.args.iter().any(is_owned),
                Expr::Block(inner) => is_tail_owned(&inner.block),
                _ => false,
            })
    }

    fn borrows_a_local(&self, expr: &Expr) -> bool {
        let local = |place: &Expr| {
            self.resolve(place_root(place))
                .map(|local| &self.graph.locals[local])
        };
        let is_owned = |place: &Expr| local(place).is_some_and(|local| !local.is_plain());
        // What `into_iter` returns usually has a destructor.
        let owns_items = matches!(bare(expr), Expr::MethodCall(_))
            && expr
                .has(|part| matches!(part, Expr::MethodCall(call) if call.method == "into_iter"));
        !owns_items
            && expr.has(|part| match part {
                Expr::Reference(reference) => is_owned(&reference.expr),
                Expr::MethodCall(call) => guess::lends(call) && is_owned(&call.receiver),
                Expr::Path(_) => local(part).is_some_and(|local| local.hints.borrows_a_local),
                _ => false,
            })
    }
}

/// Only numbers and the like can be the items of a range.
pub fn is_counter(source: &Expr) -> bool {
    match bare(source) {
        Expr::MethodCall(call) => {
            (call.method == "rev" || call.method == "step_by") && is_counter(&call.receiver)
        }
        source => matches!(source, Expr::Range(_)),
    }
}

/// Whether the value seems to be an iterator that borrows its items.
fn is_cursor(expr: &Expr) -> bool {
    match bare(iterated(expr).unwrap_or(expr)) {
        Expr::MethodCall(call) => {
            call.method != "collect" && (guess::lends(call) || is_cursor(&call.receiver))
        }
        source => matches!(source, Expr::Reference(_)),
    }
}

fn is_open_ended(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::MethodCall(call) if guess::is_open_ended(call) => true,
        Expr::MethodCall(call) => guess::unwraps(call) && is_open_ended(&call.receiver),
        Expr::Try(inner) => is_open_ended(&inner.expr),
        // rustc works out what a closure owns last of all. With parameters, it seldom owns anything.
        Expr::Closure(closure) => closure.capture.is_some() || closure.inputs.is_empty(),
        Expr::Async(_) => true,
        Expr::Call(call) => match &*call.func {
            Expr::Path(function) => function.path.segments.iter().any(|name| {
                ["Default", "Ok", "Err"]
                    .iter()
                    .any(|open| name.ident == open)
            }),
            _ => false,
        },
        _ => as_name(expr).is_some_and(|name| name == "None"),
    }
}
