//! From the tree back to tokens. An emitter overrides what it has to, and the rest is as written.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::walk::holes;
use super::{Block, Expr, Head, Kind, Let, Macro, Pattern, Role, Stmt, StmtKind};
use crate::syntax::{finally, groups, macros};

pub trait Printer {
    /// The expression without its attributes.
    fn node(&self, expr: &Expr) -> TokenStream {
        node(self, expr)
    }

    fn stmt(&self, stmt: &Stmt) -> TokenStream {
        self::stmt(self, stmt)
    }

    fn statements(&self, block: &Block) -> TokenStream {
        block.stmts.iter().map(|stmt| self.stmt(stmt)).collect()
    }

    /// A pattern and its subject, in a `let`.
    fn test(&self, pattern: &Pattern, subject: &Expr, _is_refutable: bool) -> [TokenStream; 2] {
        [pattern.syntax.to_token_stream(), self.expr(subject)]
    }

    /// The statements that follow a pattern, once it has matched.
    fn settle(&self, _: &Pattern) -> TokenStream {
        TokenStream::new()
    }

    fn expr(&self, expr: &Expr) -> TokenStream {
        let (attrs, node) = (&expr.attrs, self.node(expr));
        quote!(#(#attrs)* #node)
    }

    /// A block, in which what `patterns` bind is in scope.
    fn block(&self, block: &Block, patterns: &[&Pattern]) -> TokenStream {
        let settled: TokenStream = patterns.iter().map(|it| self.settle(it)).collect();
        let statements = self.statements(block);
        quote_spanned!(block.span=> { #settled #statements })
    }

    /// The body of a `match` arm, which begins with `first`.
    fn arm_body(&self, first: TokenStream, body: &Expr) -> TokenStream {
        let body = self.expr(body);
        if first.is_empty() {
            body
        } else {
            quote!({ #first #body })
        }
    }
}

pub struct AsWritten;

impl Printer for AsWritten {}

pub fn stmt(printer: &(impl Printer + ?Sized), stmt: &Stmt) -> TokenStream {
    match &stmt.kind {
        StmtKind::Parameter(_) => TokenStream::new(),
        StmtKind::Item(item) => item.clone(),
        StmtKind::Expr(expr, end) => {
            let expr = printer.expr(expr);
            quote!(#expr #end)
        }
        StmtKind::Let(declaration) => {
            let Let {
                attrs,
                spans,
                pattern,
                ty,
                init,
                otherwise,
            } = &**declaration;
            let (keyword, end) = (syn::Token![let](spans.0), syn::Token![;](spans.1));
            let (ty, settled) = (ty.iter(), printer.settle(pattern));
            let Some(init) = init else {
                let pattern = &pattern.syntax;
                return quote!(#(#attrs)* #keyword #pattern #(: #ty)* #end #settled);
            };
            let [pattern, init] = printer.test(pattern, init, otherwise.is_some());
            let otherwise = otherwise.iter().map(|it| printer.expr(it));
            quote!(#(#attrs)* #keyword #pattern #(: #ty)* = #init #(else #otherwise)* #end #settled)
        }
    }
}

pub fn node(printer: &(impl Printer + ?Sized), expr: &Expr) -> TokenStream {
    let (span, print) = (expr.span, |expr: &Expr| printer.expr(expr));
    match &expr.kind {
        Kind::Local(_, name) => quote!(#name),
        Kind::Op(syntax, operands) => fill(syntax, operands.iter().map(print)),
        Kind::Closure(head, _, body) => [head.clone(), print(body)].into_iter().collect(),
        Kind::Macro(call) => macro_call(call, call.operands.iter().map(print).collect()),
        Kind::Block(prefix, block) => [prefix.clone(), printer.block(block, &[])]
            .into_iter()
            .collect(),
        Kind::If(condition, then, otherwise) => {
            let (then, condition) = (printer.block(then, &condition.tests()), print(condition));
            let otherwise = otherwise.iter().map(|it| print(it));
            quote_spanned!(span=> if #condition #then #(else #otherwise)*)
        }
        Kind::Test(pattern, subject) => {
            let [pattern, subject] = printer.test(pattern, subject, true);
            quote_spanned!(span=> let #pattern = #subject)
        }
        Kind::Match(subject, braces, arms) => {
            let arms = arms.iter().map(|arm| {
                let (attrs, pattern) = (&arm.attrs, &arm.pattern.syntax);
                let tests = arm.guard.iter().flat_map(Expr::tests);
                let patterns = [&arm.pattern].into_iter().chain(tests);
                let body =
                    printer.arm_body(patterns.map(|it| printer.settle(it)).collect(), &arm.body);
                let guard = arm.guard.iter().map(print);
                quote!(#(#attrs)* #pattern #(if #guard)* => #body,)
            });
            let (subject, arms) = (print(subject), quote_spanned!(*braces=> { #(#arms)* }));
            quote_spanned!(span=> match #subject #arms)
        }
        Kind::Loop(label, head, body) => {
            let (head, patterns) = match &**head {
                Head::Forever => (quote_spanned!(span=> loop), Vec::new()),
                Head::While(condition) => {
                    let printed = print(condition);
                    (quote_spanned!(span=> while #printed), condition.tests())
                }
                Head::For(pattern, source) => {
                    let (syntax, source) = (&pattern.syntax, print(source));
                    (
                        quote_spanned!(span=> for #syntax in #source),
                        vec![&**pattern],
                    )
                }
            };
            let (label, body) = (label.iter(), printer.block(body, &patterns));
            quote!(#(#label:)* #head #body)
        }
        Kind::Jump(jump) => {
            let keyword = Ident::new(
                if jump.is_continue {
                    "continue"
                } else {
                    "break"
                },
                span,
            );
            let (label, value) = (&jump.label, jump.value.as_deref().map(print));
            quote!(#keyword #label #value)
        }
        Kind::Return => quote_spanned!(span=> return),
        Kind::Yield(item) => {
            let item = item.as_deref().map(print);
            quote_spanned!(span=> yield #item)
        }
        Kind::Question(operand) => [print(operand), quote!(?)].into_iter().collect(),
        Kind::Try(body, cleanup) => {
            let marker = Ident::new(finally::MARKER, Span::call_site());
            let (body, cleanup) = (printer.block(body, &[]), printer.block(cleanup, &[]));
            quote!(if #marker #body else #cleanup)
        }
        Kind::Iterate(source) => {
            let (span, source) = (crate::names::generated_at(span), print(source));
            quote_spanned!(span=> ::core::iter::IntoIterator::into_iter(#source))
        }
        Kind::Promoted(borrow) => print(borrow),
    }
}

/// The syntax of an operation, with these operands.
pub fn fill(syntax: &syn::Expr, operands: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let mut syntax = syntax.clone();
    for (hole, operand) in holes(&mut syntax).into_iter().zip(operands) {
        *hole = syn::Expr::Verbatim(operand);
    }
    if let syn::Expr::Struct(it) = &mut syntax {
        for field in it.fields.iter_mut().filter(|it| it.colon_token.is_none()) {
            let text = |tokens: &dyn ToTokens| tokens.to_token_stream().to_string();
            field.colon_token = (text(&field.expr) != text(&field.member)).then(Default::default);
        }
    }
    syntax.into_token_stream()
}

/// A macro call whose operands have become `now`.
pub fn macro_call(call: &Macro, now: Vec<TokenStream>) -> TokenStream {
    let mut printed = call.call.clone();
    let (mut arguments, mut words, mut captured) = (Vec::new(), Vec::new(), Vec::new());
    let mut is_as_written = true;
    for ((role, now), written) in call.roles.iter().zip(now).zip(&call.written) {
        let is_same = now.to_string() == *written;
        is_as_written &= is_same;
        match role {
            Role::Argument(Some(name)) => arguments.push(quote!(#name = #now)),
            Role::Argument(None) => arguments.push(now),
            _ if is_same => {}
            Role::Word(name) => words.push((name, now)),
            Role::Captured(name) => captured.push(quote!(, #name = #now)),
        }
    }
    if is_as_written {
        return printed.into_token_stream();
    }
    let is_assert = call.kind == macros::Kind::Assert && macros::name(&printed).ends_with("assert");
    printed.tokens = match &arguments[..] {
        [] => macros::map_variables(
            groups::bracket_operators(printed.tokens.clone()),
            &mut |word| {
                let new = words.iter().find(|(name, _)| *name == word);
                new.map_or(quote!(#word), |(_, now)| now.clone())
            },
        ),
        [value, count] if macros::is_repetition(&printed) => quote!(#value; #count),
        // The message quotes the condition, and must not show what has been done to it.
        [condition] if is_assert => {
            let message = format!("assertion failed: {}", printed.tokens);
            let message = message
                .trim_end_matches(',')
                .replace('{', "{{")
                .replace('}', "}}");
            quote!(#condition, #message)
        }
        _ => quote!(#(#arguments),*),
    };
    printed.tokens.extend(captured);
    printed.into_token_stream()
}
