//! Turns each suspension point into an `.await`.
//!
//! ```text
//! yield item     outbox.send(item).await
//! operand?       match split(operand) { Err(e) => return outbox.send(e).await, Ok(v) => v }
//! ```
//!
//! With `#[fallible]`, `?` is Rust's own, and `return;` returns a success.

use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprReturn, ExprTry, ExprYield, Item, Macro, Stmt, parse_quote_spanned};

use crate::names::{Runtime, generated_at, question_mark};
use crate::syntax::Function;
use crate::syntax::macros::{self, Arguments, Kind};

pub fn rewrite(function: &Function, runtime: &Runtime, outbox: &Ident) -> Block {
    let mut body = function.body.clone();
    let mut rewriter = Rewriter {
        function,
        runtime,
        outbox,
        yields: 0,
        suspensions: 0,
        proofs: Vec::new(),
    };
    rewriter.visit_block_mut(&mut body);
    body
}

struct Rewriter<'a> {
    function: &'a Function,
    runtime: &'a Runtime,
    outbox: &'a Ident,
    yields: usize,
    suspensions: usize,
    /// What is to stand before the current statement.
    proofs: Vec<Stmt>,
}

impl Rewriter<'_> {
    fn send(&mut self, mut item: TokenStream, state: &str, span: Span) -> TokenStream {
        let rt = self.runtime.at(span);
        let mut ty = self.function.returned.item(self.runtime);
        if self.function.returned.is_debug {
            item = quote_spanned!(span=> #rt::Named(#state, #item));
            ty = parse_quote_spanned!(span=> #rt::Named<#ty>);
        }
        let item = quote_spanned!(span=> #rt::Item::<#ty> { item: #item });
        let outbox = self.outbox;
        self.suspensions += 1;
        quote_spanned!(span=> #outbox.send(#item).await)
    }

    fn rewrite_yield(&mut self, point: &ExprYield) -> Expr {
        let span = generated_at(point.yield_token.span);
        let written = point.expr.as_ref().map(|item| quote!(#item));
        let item = written.unwrap_or(quote_spanned!(span=> ()));
        self.yields += 1;
        let send = self.send(item, &format!("Yield{}", self.yields), span);
        let attrs = &point.attrs;
        parse_quote_spanned!(span=> #(#attrs)* #send)
    }

    fn rewrite_question_mark(&mut self, point: &ExprTry) -> Expr {
        let span = generated_at(point.question_token.span);
        let choice = question_mark(&self.runtime.at(span), point, &point.expr, |item| {
            let send = self.send(item, "Failed", span);
            quote_spanned!(span=> return #send)
        });
        let attrs = &point.attrs;
        parse_quote_spanned!(span=> #(#attrs)* #choice)
    }

    fn rewrite_return(&self, jump: &mut ExprReturn) {
        let span = generated_at(jump.expr.as_ref().map_or(jump.span(), Spanned::span));
        let rt = self.runtime.at(span);
        match (&jump.expr, self.function.is_fallible) {
            (None, true) => {
                let item = self.function.returned.item(self.runtime);
                jump.expr = Some(parse_quote_spanned!(span=> <#item as #rt::Fails>::SUCCESS));
            }
            (Some(value), false) => {
                jump.expr = Some(parse_quote_spanned!(span=> #rt::no_value(#value)));
            }
            _ => {}
        }
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) = expr {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Yield(point) => *expr = self.rewrite_yield(point),
            Expr::Try(point) if !self.function.is_fallible => {
                *expr = self.rewrite_question_mark(point);
            }
            Expr::Return(jump) => self.rewrite_return(jump),
            _ => {}
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if let Kind::Inert | Kind::Unknown = macros::kind(call) {
            return;
        }
        let before = self.suspensions;
        let mut arguments = Arguments::of(call);
        for argument in &mut arguments.listed {
            self.visit_expr_mut(&mut argument.value);
        }
        if arguments.differ_from(call) {
            arguments.write_to(call);
        }
        // Someone's own macro of this name could put the outbox in another future, which is unsound.
        if self.suspensions > before && call.path.is_ident("panic") {
            call.path = parse_quote_spanned!(call.path.span()=> ::core::panic);
        } else if self.suspensions > before {
            let proof = Expr::Verbatim(macros::proof_of_origin(call));
            self.proofs.push(Stmt::Expr(proof, None));
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = mem::take(&mut self.proofs);
        for mut statement in mem::take(&mut block.stmts) {
            self.visit_stmt_mut(&mut statement);
            block.stmts.append(&mut self.proofs);
            block.stmts.push(statement);
        }
        self.proofs = outer;
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
