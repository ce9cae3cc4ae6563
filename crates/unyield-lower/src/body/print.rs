//! From the tree back to tokens. An emitter overrides what it has to, and the rest is as written.

use std::mem;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, ReturnType, Stmt};

use super::macro_calls;
use super::tree::{self, Id, Node, Part};
use crate::names::in_braces_of;
use crate::syntax::finally;

pub trait Printer: Sized {
    fn expr(&mut self, expr: &Expr) -> TokenStream {
        self::expr(self, expr)
    }

    fn stmt(&mut self, stmt: &Stmt) -> TokenStream {
        self::stmt(self, stmt)
    }

    fn statements(&mut self, block: &Block) -> TokenStream {
        block.stmts.iter().map(|stmt| self.stmt(stmt)).collect()
    }

    /// The statements that follow a pattern, once it has matched. The id is for `Body::bound`.
    fn after_pattern(&mut self, _: Id) -> TokenStream {
        TokenStream::new()
    }

    fn block(&mut self, block: &Block) -> TokenStream {
        in_braces_of(block, &part(self, Part::Block(block)))
    }
}

pub struct AsWritten;

impl Printer for AsWritten {
    fn expr(&mut self, expr: &Expr) -> TokenStream {
        match macro_calls::opened(expr) {
            Some((written, _)) => quote!(#written),
            None => self::expr(self, expr),
        }
    }
}

/// `code`, in the scope of what `opening` declares.
///
/// In edition 2021 the temporaries of a block's tail outlive the block, but they must not outlive
/// the opening. These braces are the macro's, so they are of edition 2024, and end them.
pub fn scope(opening: TokenStream, code: TokenStream) -> TokenStream {
    quote!({ #opening #code })
}

/// An expression, or what is inside the braces of a block.
pub fn part(printer: &mut impl Printer, part: Part) -> TokenStream {
    let opening = printer.after_pattern(part.id());
    match part {
        Part::Expr(expr) => match (printer.expr(expr), expr) {
            (code, _) if opening.is_empty() => code,
            (code, Expr::Block(_) | Expr::Yield(_)) => scope(opening, code),
            // Unlike an arm, a tail of edition 2024 drops a waiting operand after later temporaries.
            (code, _) => scope(opening, quote!(match () { () => #code })),
        },
        Part::Block(block) if opening.is_empty() => printer.statements(block),
        Part::Block(block) => scope(opening, in_braces_of(block, &printer.statements(block))),
    }
}

pub fn parts(printer: &mut impl Printer, expr: &Expr) -> Vec<TokenStream> {
    Vec::from_iter(tree::parts(expr).map(|inner| part(printer, inner)))
}

pub fn stmt(printer: &mut impl Printer, stmt: &Stmt) -> TokenStream {
    match stmt {
        Stmt::Expr(expr, end) => {
            let expr = printer.expr(expr);
            quote!(#expr #end)
        }
        Stmt::Local(declaration) => {
            let attrs = &declaration.attrs;
            let (keyword, pattern) = (declaration.let_token, &declaration.pat);
            let mut code = quote!(#(#attrs)* #keyword #pattern);
            let words = [quote!(=), quote!(else)];
            for (word, inner) in words.into_iter().zip(tree::statement_parts(stmt)) {
                code.extend([word, part(printer, inner)]);
            }
            let (end, after) = (declaration.semi_token, printer.after_pattern(stmt.id()));
            quote!(#code #end #after)
        }
        Stmt::Item(_) | Stmt::Macro(_) => stmt.to_token_stream(),
    }
}

pub fn expr(printer: &mut impl Printer, expr: &Expr) -> TokenStream {
    fill(expr, parts(printer, expr))
}

/// `expr`, with these for its parts.
pub fn fill(expr: &Expr, mut parts: Vec<TokenStream>) -> TokenStream {
    if let (Expr::Call(call), Some((written, arguments))) = (expr, macro_calls::opened(expr)) {
        let (attrs, mut call, printed) = (&call.attrs, written.clone(), parts.split_off(1));
        // A macro may quote its arguments, so it keeps its very tokens if it can.
        let is_changed = |(argument, code): (&&Expr, &TokenStream)| {
            AsWritten.expr(argument).to_string() != code.to_string()
        };
        if arguments.iter().zip(&printed).any(is_changed) {
            macro_calls::set_arguments(&mut call, printed);
        }
        return quote!(#(#attrs)* #call);
    }
    let mut expr = expr.clone();
    // syn would put braces round what it cannot read, after a closure's type or after `else`.
    if let Expr::Closure(closure) = &mut expr {
        let output = mem::replace(&mut closure.output, ReturnType::Default);
        parts[0] = TokenStream::from_iter([quote!(#output), parts[0].clone()]);
    }
    let mut otherwise = None;
    if let Expr::If(choice) = &mut expr
        && let Some((keyword, written)) = choice.else_branch.take()
    {
        let mut branch = parts[2].clone();
        // An `if let` has the edition of its last brace, so that must be the user's.
        if finally::is_try(&written) {
            branch = in_braces_of(&choice.then_branch, &branch);
        }
        otherwise = Some(quote!(#keyword #branch));
    }
    visit_mut::visit_expr_mut(&mut Fill(parts.into_iter()), &mut expr);
    quote!(#expr #otherwise)
}

/// Visits what `tree::parts` finds.
struct Fill(std::vec::IntoIter<TokenStream>);

impl Fill {
    fn next_part(&mut self) -> Expr {
        Expr::Verbatim(self.0.next().expect("each part has been printed"))
    }
}

impl VisitMut for Fill {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        *expr = self.next_part();
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts = vec![Stmt::Expr(self.next_part(), None)];
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        if let Pat::Guard(guarded) = pattern {
            *guarded.guard = self.next_part();
        }
    }

    fn visit_expr_repeat_mut(&mut self, array: &mut syn::ExprRepeat) {
        *array.expr = self.next_part();
    }

    /// `Point { x }` needs a colon once its `x` has become something else.
    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.expr = self.next_part();
        if field.expr.to_token_stream().to_string() != field.member.to_token_stream().to_string() {
            field.colon_token.get_or_insert_default();
        }
    }

    fn visit_attributes_mut(&mut self, _: &mut Vec<syn::Attribute>) {}
    fn visit_expr_const_mut(&mut self, _: &mut syn::ExprConst) {}
    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
