//! Splits a `&mut` parameter into one borrow for each field.
//!
//! A machine cannot save `self` beside a borrow that was made through it. Two borrows of
//! different fields are no trouble.
//!
//! ```text
//! for x in &self.items {          let (items, count) = (&self.items, &mut self.count);
//!     self.count += 1;      →     for x in &*items {
//!     yield x;                        *count += 1;
//! }                                   yield x;
//!                                 }
//! ```

use proc_macro2::Ident;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Member, PatIdent, Type, parse_quote, parse_quote_spanned};

use crate::guess;
use crate::names::{Names, spelling};
use crate::syntax::Parameter;
use crate::syntax::macros::{self, Kind};
use crate::syntax::query::{Search, as_name, bare, is_compound_assignment, place_root};

pub fn split_parameters(body: &mut Block, parameters: &[Parameter], names: &mut Names) {
    for parameter in parameters {
        if !matches!(&parameter.ty, Type::Reference(reference) if reference.mutability.is_some()) {
            continue;
        }
        let whole = &parameter.name;
        let mut survey = Survey {
            whole,
            fields: Vec::new(),
            is_needed_whole: false,
            is_lent: false,
            may_write: false,
        };
        survey.visit_block(body);
        if survey.is_needed_whole || !survey.is_lent {
            continue;
        }
        for (member, is_written) in survey.fields {
            let wish = format!(
                "{}_{}",
                spelling(&parameter.outer),
                member.to_token_stream().to_string().replace("r#", "")
            );
            let name = names.fresh(&wish, member.span());
            Redirect {
                whole,
                member: &member,
                name: &name,
            }
            .visit_block_mut(body);
            let mutability = is_written.then(<syn::Token![mut]>::default);
            body.stmts
                .insert(0, parse_quote!(let #name = &#mutability #whole.#member;));
        }
    }
}

/// Finds how the body uses a parameter.
struct Survey<'a> {
    whole: &'a Ident,
    /// The fields that are used, and whether each may be written to.
    fields: Vec<(Member, bool)>,
    is_needed_whole: bool,
    /// Whether a borrow of a field seems to last across a yield.
    is_lent: bool,
    /// Whether the place being visited may be written to.
    may_write: bool,
}

impl Survey<'_> {
    fn visit_place(&mut self, place: &Expr, may_write: bool) {
        self.may_write = may_write;
        self.visit_expr(place);
    }

    /// Whether the value of `expr` seems to borrow from the parameter.
    fn borrows(&self, expr: &Expr) -> bool {
        expr.has(|inner| match inner {
            Expr::Reference(reference) => as_name(place_root(&reference.expr)) == Some(self.whole),
            Expr::MethodCall(call) => {
                guess::lends(call) && as_name(place_root(&call.receiver)) == Some(self.whole)
            }
            _ => false,
        })
    }
}

impl Visit<'_> for Survey<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let may_write = std::mem::take(&mut self.may_write);
        match bare(expr) {
            Expr::Field(field) if as_name(&field.base) == Some(self.whole) => {
                match self
                    .fields
                    .iter_mut()
                    .find(|(member, _)| same(member, &field.member))
                {
                    Some((_, is_written)) => *is_written |= may_write,
                    None => self.fields.push((field.member.clone(), may_write)),
                }
            }
            Expr::Path(_) => self.is_needed_whole |= as_name(expr) == Some(self.whole),
            Expr::Field(field) => self.visit_place(&field.base, may_write),
            Expr::Unary(unary) => self.visit_place(&unary.expr, may_write),
            Expr::Index(index) => {
                self.visit_place(&index.expr, may_write);
                self.visit_expr(&index.index);
            }
            Expr::Reference(reference) => {
                self.visit_place(&reference.expr, reference.mutability.is_some())
            }
            Expr::Assign(assign) => {
                self.visit_place(&assign.left, true);
                self.visit_expr(&assign.right);
            }
            Expr::Binary(binary) => {
                self.visit_place(&binary.left, is_compound_assignment(&binary.op));
                self.visit_expr(&binary.right);
            }
            Expr::MethodCall(call) => {
                self.visit_place(&call.receiver, !guess::only_reads(call));
                call.args
                    .iter()
                    .for_each(|argument| self.visit_expr(argument));
            }
            // A field that is itself a `&mut` is reborrowed when it is passed.
            Expr::Call(call) => {
                let formats = macros::opened(call).is_some_and(|mac| {
                    macros::kind(mac) != Kind::Unknown && !macros::name(mac).starts_with("write")
                });
                self.visit_place(&call.func, true);
                call.args
                    .iter()
                    .for_each(|argument| self.visit_place(argument, !formats));
            }
            Expr::Tuple(tuple) => tuple
                .elems
                .iter()
                .for_each(|element| self.visit_place(element, may_write)),
            other => {
                self.is_lent |= match other {
                    Expr::ForLoop(looped) => {
                        looped.body.holds_yield() && self.borrows(&looped.expr)
                    }
                    Expr::Yield(inner) => {
                        inner.expr.as_ref().is_some_and(|item| self.borrows(item))
                    }
                    _ => false,
                };
                visit::visit_expr(self, other);
            }
        }
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.is_lent |= self.borrows(&init.expr);
        visit::visit_local_init(self, init);
    }

    fn visit_pat_ident(&mut self, pat: &PatIdent) {
        let borrows_mutably = pat.by_ref.is_some() && pat.mutability.is_some();
        self.is_needed_whole |= pat.ident == *self.whole || borrows_mutably;
    }

    fn visit_item(&mut self, _: &Item) {}
}

fn same(a: &Member, b: &Member) -> bool {
    a.to_token_stream().to_string() == b.to_token_stream().to_string()
}

struct Redirect<'a> {
    whole: &'a Ident,
    member: &'a Member,
    name: &'a Ident,
}

impl VisitMut for Redirect<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Field(field)
                if as_name(&field.base) == Some(self.whole) && same(&field.member, self.member) =>
            {
                let (name, span) = (self.name, field.member.span());
                *expr = parse_quote_spanned!(span=> *#name);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
