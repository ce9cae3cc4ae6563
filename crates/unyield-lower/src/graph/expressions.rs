//! Each kind of expression: the order of its operands, and what it does with them.

use syn::{Expr, ExprBinary, ExprCall, ExprMethodCall, UnOp};

use super::builder::Builder;
use super::{Event, Key, Usage};
use crate::desugar::iterated;
use crate::guess;
use crate::syntax::finally;
use crate::syntax::macros::{self, Kind};
use crate::syntax::query::{
    Search, as_name, bare, field_root, is_comparison, is_compound_assignment, is_lazy, place_root,
};

impl Builder {
    pub fn value(&mut self, expr: &Expr) {
        self.expr(expr, Usage::Move);
    }

    /// Walks an expression. `usage` is what happens to it if it is a place.
    pub fn expr(&mut self, expr: &Expr, usage: Usage) {
        let expr = bare(expr);
        let key = Key::of(expr);
        if let Some((body, finally)) = finally::blocks(expr) {
            return self.try_finally(key, body, finally);
        }
        match expr {
            Expr::Path(_) => drop(self.mention(expr, usage)),
            Expr::Field(_) => self.field(expr, usage),
            Expr::Index(index) => {
                self.borrow_during(&index.expr, &[&index.index], Self::arithmetic_operand)
            }
            // Only a `Box` can be moved out of.
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                let is_box_like = usage == Usage::Move && as_name(&unary.expr).is_some();
                self.expr(
                    &unary.expr,
                    if is_box_like {
                        Usage::Unclear
                    } else {
                        Usage::Borrow
                    },
                );
            }
            Expr::Unary(unary) => self.arithmetic_operand(&unary.expr),
            Expr::Cast(cast) => self.arithmetic_operand(&cast.expr),
            Expr::Range(range) => range
                .start
                .iter()
                .chain(&range.end)
                .for_each(|end| self.arithmetic_operand(end)),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Reference(reference) => self.expr(&reference.expr, Usage::Borrow),
            Expr::RawAddr(address) => self.expr(&address.expr, Usage::Borrow),
            Expr::Assign(assign) => {
                if let Some(old) = guess::rebuilt(assign)
                    && self.resolve(old).is_some_and(|local| self.is_own(local))
                {
                    self.overruled = Some((Key::of(old), Usage::Rebuild));
                }
                self.value(&assign.right);
                self.assign(&assign.left);
            }

            Expr::Call(call) => self.call(expr, call),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Array(array) => array.elems.iter().for_each(|element| self.value(element)),
            Expr::Tuple(tuple) => tuple.elems.iter().for_each(|element| self.value(element)),
            Expr::Repeat(repeat) => [&repeat.expr, &repeat.len]
                .into_iter()
                .for_each(|part| self.value(part)),
            Expr::Struct(fields) => {
                fields
                    .fields
                    .iter()
                    .for_each(|field| self.value(&field.expr));
                fields
                    .rest
                    .iter()
                    .for_each(|rest| self.expr(rest, Usage::Borrow));
            }
            Expr::Await(inner) => self.value(&inner.base),
            Expr::Closure(closure) => self.closure(key, closure.capture.is_some(), |builder| {
                let start = builder.next_id();
                closure
                    .inputs
                    .iter()
                    .for_each(|input| builder.bind_unknown(input));
                builder.ready(start);
                builder.value(&closure.body);
            }),
            Expr::Async(block) => self.closure(key, block.capture.is_some(), |builder| {
                builder.block(&block.block)
            }),

            Expr::Block(block) if block.label.is_some() => {
                self.labelled_block(&block.label, &block.block)
            }
            Expr::Block(block) => self.block(&block.block),
            Expr::Unsafe(block) => self.block(&block.block),
            Expr::If(branch) => self.branch(branch),
            Expr::Match(matched) => self.matched(matched),
            Expr::Loop(looped) => self.endless_loop(&looped.label, &looped.body),
            Expr::While(looped) => self.while_loop(looped),
            Expr::ForLoop(looped) => self.for_loop(looped),
            Expr::Continue(jump) => self.jump(jump.label.as_ref(), true),
            Expr::Break(jump) => {
                jump.expr.iter().for_each(|value| self.value(value));
                self.jump(jump.label.as_ref(), false);
            }
            Expr::Return(jump) => {
                jump.expr.iter().for_each(|value| self.value(value));
                if self.closures.is_empty() {
                    self.graph.sites.suspensions.insert(key, self.next_id());
                    self.add(Event::End);
                }
                self.frontier.clear();
            }
            Expr::Try(fallible) => {
                self.value(&fallible.expr);
                if self.closures.is_empty() {
                    self.optional(|builder| {
                        let node = builder.add(Event::Fail(fallible.question_token.span));
                        builder.graph.sites.suspensions.insert(key, node);
                        builder.frontier.clear();
                    });
                }
            }
            Expr::Yield(inner) => {
                if let Some(item) = &inner.expr {
                    self.overruled = mutably_borrowed(item);
                    self.value(item);
                }
                let node = self.add(Event::Yield(inner.yield_token.span));
                self.graph.sites.suspensions.insert(key, node);
            }
            _ => {}
        }
    }

    fn field(&mut self, expr: &Expr, usage: Usage) {
        let root = field_root(expr);
        if as_name(root).is_none() {
            return self.expr(root, Usage::BorrowPart);
        }
        if let Some(mention) = self.mention(root, Usage::BorrowPart)
            && usage == Usage::Move
            && mention.node.is_some()
        {
            self.graph.sites.moved_fields.insert(Key::of(expr), mention);
        }
    }

    /// A field in arithmetic is nearly always `Copy`, so it is left as it is.
    fn arithmetic_operand(&mut self, operand: &Expr) {
        self.expr(
            operand,
            if as_name(operand).is_some() {
                Usage::Move
            } else {
                Usage::Borrow
            },
        );
    }

    /// Walks `place`, and then `operands`, while `place` stays borrowed.
    fn borrow_during(&mut self, place: &Expr, operands: &[&Expr], walk: fn(&mut Self, &Expr)) {
        self.expr(place, Usage::Borrow);
        operands.iter().for_each(|operand| walk(self, operand));
        self.still_borrowed(place, operands);
    }

    /// Keeps a use among `operands` from counting as the last use of `place`.
    fn still_borrowed(&mut self, place: &Expr, operands: &[&Expr]) {
        let root = place_root(place);
        if let (Some(name), Some(local)) = (as_name(root), self.resolve(root))
            && operands.iter().any(|operand| operand.mentions(name))
        {
            self.use_local(local, Usage::BorrowPart);
        }
    }

    fn binary(&mut self, binary: &ExprBinary) {
        let (left, right) = (&*binary.left, &*binary.right);
        if is_lazy(&binary.op) {
            self.expr(left, Usage::Borrow);
            self.optional(|builder| builder.expr(right, Usage::Borrow));
        } else if is_comparison(&binary.op) {
            self.borrow_during(left, &[right], |builder, right| {
                builder.expr(right, Usage::Borrow)
            });
        } else if is_compound_assignment(&binary.op) {
            self.arithmetic_operand(right);
            self.expr(left, Usage::Borrow);
        } else {
            self.arithmetic_operand(left);
            self.arithmetic_operand(right);
        }
    }

    fn method_call(&mut self, call: &ExprMethodCall) {
        let is_reader = self
            .resolve(&call.receiver)
            .is_some_and(|local| self.graph.locals[local].hints.is_reader);
        let usage = if as_name(&call.receiver).is_none() {
            if guess::unwraps(call) && matches!(bare(&call.receiver), Expr::Field(_)) {
                Usage::Move
            } else {
                Usage::Borrow
            }
        } else if guess::consumes(call) || guess::consumes_reader(call) && is_reader {
            Usage::Consume
        } else if guess::borrows(call) {
            Usage::Borrow
        } else {
            Usage::Unclear
        };
        self.callee(&call.receiver, usage, call.args.iter().collect());
    }

    fn callee(&mut self, callee: &Expr, usage: Usage, arguments: Vec<&Expr>) {
        self.expr(callee, usage);
        arguments.iter().for_each(|argument| self.value(argument));
        self.still_borrowed(callee, &arguments);
    }

    fn call(&mut self, expr: &Expr, call: &ExprCall) {
        let arguments: Vec<&Expr> = call.args.iter().collect();
        match macros::opened(call).map(macros::kind) {
            None => {
                if let Some(source) = iterated(expr) {
                    self.overruled = source_of_loop(source);
                    self.note_lender(source);
                }
                let usage = match self.resolve(&call.func) {
                    Some(local) => self.graph.locals[local]
                        .hints
                        .when_called
                        .unwrap_or(Usage::Unclear),
                    None => Usage::Borrow,
                };
                self.callee(&call.func, usage, arguments);
            }
            Some(Kind::Values | Kind::Inert) => {
                arguments.iter().for_each(|argument| self.value(argument))
            }
            Some(Kind::Format | Kind::Panic) => self.formatted(&arguments),
            Some(Kind::Assert) => self.optional(|builder| builder.formatted(&arguments)),
            // It may run its arguments any number of times, so none of them has a last use.
            Some(Kind::Unknown) => {
                if !macros::has_format_string(call) {
                    for local in arguments
                        .iter()
                        .filter_map(|argument| self.resolve(argument))
                        .collect::<Vec<_>>()
                    {
                        self.graph.locals[local].hints.is_named_by_macro = true;
                    }
                }
                let again = self.add(Event::Nothing);
                self.optional(|builder| {
                    builder.formatted(&arguments);
                    builder.jump_to(again);
                });
                self.hidden_jumps();
            }
        }
        if guess::never_returns(expr) {
            self.frontier.clear();
        }
    }

    /// Notes the local that a loop borrows its items from, for the iterator about to be declared.
    fn note_lender(&mut self, source: &Expr) {
        if let Some(lender) = guess::lender(source) {
            self.graph
                .sites
                .lenders
                .insert(Key::of(lender), self.graph.locals.len());
        }
    }

    fn formatted(&mut self, arguments: &[&Expr]) {
        arguments
            .iter()
            .for_each(|argument| self.expr(argument, Usage::Borrow));
        for (index, argument) in arguments.iter().enumerate() {
            self.still_borrowed(argument, &arguments[index + 1..]);
        }
    }
}

/// In `yield &mut x.field`, `x` must be a reference.
fn mutably_borrowed(expr: &Expr) -> Option<(Key, Usage)> {
    match bare(expr) {
        Expr::Reference(reference) if reference.mutability.is_some() => {
            Some((Key::of(place_root(&reference.expr)), Usage::Spend))
        }
        _ => None,
    }
}

/// A loop that yields cannot run over a borrow of a local. So in `x.iter_mut()`, `x` must be a
/// reference, and `x.lines()` must be the kind that consumes `x`.
fn source_of_loop(source: &Expr) -> Option<(Key, Usage)> {
    match bare(source) {
        Expr::MethodCall(call) if guess::iterates_mutably(call) => {
            Some((Key::of(place_root(&call.receiver)), Usage::Spend))
        }
        Expr::MethodCall(call) if guess::consumes_reader(call) => {
            Some((Key::of(bare(&call.receiver)), Usage::Consume))
        }
        Expr::MethodCall(call) if call.method != "collect" => source_of_loop(&call.receiver),
        _ => mutably_borrowed(source),
    }
}
