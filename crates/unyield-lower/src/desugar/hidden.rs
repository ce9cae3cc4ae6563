//! Gives a name to each value that Rust keeps without one: the iterator of a `for` loop, and
//! whatever the pattern of a loop or a parameter leaves behind.
//!
//! ```text
//! for (key, _) in map { … }   →   let mut iter = IntoIterator::into_iter(map);
//!                                 for item in &mut iter {
//!                                     let (key, rest) = item;
//!                                     let rest = rest;    // dropped after `key`,
//!                                     let key = key;      // as the item would be
//!                                     …
//!                                 }
//! ```

use proc_macro2::Ident;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Block, Expr, ExprAssign, ExprForLoop, Item, Pat, Stmt, Type, parse_quote, parse_quote_spanned,
};

use super::{block_expr, fill, statement};
use crate::guess::{self, Shape};
use crate::names::{Names, generated_at};
use crate::syntax::patterns::{as_variable, bindings, skips_fields};
use crate::syntax::query::{Search, as_name, bare, is_own_body};
use crate::syntax::{Parameter, take};

pub fn name_in_loops(body: &mut Block, names: &mut Names) {
    Namer { names }.visit_block_mut(body);
}

/// What the loop runs over, if `init` is the value of a hidden iterator.
pub fn iterated(init: &Expr) -> Option<&Expr> {
    let Expr::Call(call) = init else { return None };
    let Expr::Path(function) = &*call.func else {
        return None;
    };
    let path = function
        .path
        .segments
        .iter()
        .map(|segment| segment.ident.to_string());
    path.eq(["core", "iter", "IntoIterator", "into_iter"])
        .then(|| call.args.first())?
}

struct Namer<'a> {
    names: &'a mut Names,
}

impl VisitMut for Namer<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if is_own_body(expr) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::ForLoop(looped) if looped.body.can_suspend() || looped.expr.holds_yield() => {
                self.name_item(looped);
                // A `?` never comes back to the loop, so an iterator that borrows can end there.
                if looped.body.holds_yield()
                    || looped.expr.holds_yield()
                    || !seems_to_borrow(&looped.expr)
                {
                    let declaration = self.name_iterator(looped);
                    *expr = block_expr(vec![declaration, statement(take(expr))]);
                }
            }
            Expr::Assign(assign) if is_destructuring(&assign.left) => {
                *expr = self.assign_one_by_one(assign)
            }
            _ => {}
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

impl Namer<'_> {
    fn name_iterator(&mut self, looped: &mut ExprForLoop) -> Stmt {
        let span = looped.expr.span();
        let iter = self.names.fresh("iter", span);
        let span = generated_at(span);
        let source = std::mem::replace(&mut *looped.expr, parse_quote_spanned!(span=> &mut #iter));
        fill(
            parse_quote_spanned!(span=> let mut #iter = ::core::iter::IntoIterator::into_iter(HOLE);),
            source,
        )
    }

    fn name_item(&mut self, looped: &mut ExprForLoop) {
        if !leaves_nothing(&looped.pat) {
            let item = self.names.fresh("item", looped.pat.span());
            let pattern = std::mem::replace(&mut *looped.pat, parse_quote!(mut #item));
            looped
                .body
                .stmts
                .splice(0..0, destructure(pattern, &item, self.names));
        }
    }

    /// `(a, b) = pair` becomes `{ let (x, y) = pair; a = x; b = y; }`, as it does in rustc.
    fn assign_one_by_one(&mut self, assign: &mut ExprAssign) -> Expr {
        let mut assignments = Vec::new();
        let mut pattern = take(&mut assign.left);
        self.replace_places(&mut pattern, &mut assignments);
        let declaration = fill(parse_quote!(let #pattern = HOLE;), take(&mut assign.right));
        block_expr([declaration].into_iter().chain(assignments).collect())
    }

    fn replace_places(&mut self, left: &mut Expr, assignments: &mut Vec<Stmt>) {
        let parts: Vec<&mut Expr> = match left {
            Expr::Paren(inner) => vec![&mut inner.expr],
            Expr::Tuple(tuple) => tuple.elems.iter_mut().collect(),
            Expr::Array(array) => array.elems.iter_mut().collect(),
            Expr::Call(call) => call.args.iter_mut().collect(),
            Expr::Struct(fields) => (fields.fields.iter_mut())
                .map(|field| {
                    field.colon_token.get_or_insert_default();
                    &mut field.expr
                })
                .collect(),
            Expr::Infer(_) | Expr::Range(_) => Vec::new(),
            place => {
                let value = self.names.fresh("value", place.span());
                let place = std::mem::replace(place, parse_quote!(#value));
                return assignments.push(fill(parse_quote!(HOLE = #value;), place));
            }
        };
        parts
            .into_iter()
            .for_each(|part| self.replace_places(part, assignments));
    }
}

fn is_destructuring(left: &Expr) -> bool {
    match bare(left) {
        Expr::Call(call) => matches!(&*call.func, Expr::Path(_)),
        left => matches!(
            left,
            Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Infer(_)
        ),
    }
}

fn seems_to_borrow(source: &Expr) -> bool {
    source.has(|expr| match expr {
        Expr::MethodCall(call) => {
            as_name(crate::syntax::query::place_root(&call.receiver)).is_some()
                && !guess::consumes(call)
        }
        _ => matches!(expr, Expr::Reference(_) | Expr::Closure(_)),
    })
}

/// Whether an irrefutable pattern binds all that could need dropping.
fn leaves_nothing(pat: &Pat) -> bool {
    match pat {
        Pat::Tuple(tuple) => tuple.elems.iter().all(leaves_nothing),
        Pat::Paren(inner) => leaves_nothing(&inner.pat),
        Pat::Reference(_) => true,
        _ => as_variable(pat).is_some(),
    }
}

/// The statements that bind the parameters' patterns.
pub fn bind_parameters(parameters: &[Parameter], names: &mut Names) -> Vec<Stmt> {
    let mut stmts = Vec::new();
    for Parameter {
        name, pattern, ty, ..
    } in parameters
    {
        // It must be dropped before what the earlier patterns have bound.
        if !stmts.is_empty() && Shape::of_type(ty) == Shape::Unknown {
            stmts.push(parse_quote!(let mut #name = #name;));
        }
        if as_variable(pattern) != Some(name) {
            stmts.extend(
                take_by_field(pattern, name, ty)
                    .unwrap_or_else(|| destructure(pattern.clone(), name, names)),
            );
        }
    }
    stmts
}

/// `Email { to, .. }` cannot take its value apart and leave the rest, but `value.to` can.
fn take_by_field(pattern: &Pat, value: &Ident, ty: &Type) -> Option<Vec<Stmt>> {
    let Pat::Struct(fields) = pattern else {
        return None;
    };
    if fields.rest.is_none() || Shape::of_type(ty) != Shape::Unknown {
        return None;
    }
    let bind = |field: &syn::FieldPat| {
        let (pattern, member) = (&field.pat, &field.member);
        as_variable(pattern).map(|_| parse_quote!(let #pattern = #value.#member;))
    };
    fields.fields.iter().map(bind).collect()
}

/// `let pattern = value;`, with a local of its own for each part that the pattern passes over.
fn destructure(mut pattern: Pat, value: &Ident, names: &mut Names) -> Vec<Stmt> {
    if matches!(pattern, Pat::Wild(_)) {
        return Vec::new();
    }
    let bound: Vec<Pat> = bindings(&pattern)
        .into_iter()
        .map(|binding| {
            let (mutability, name) = (binding.mutability, &binding.ident);
            parse_quote!(#mutability #name)
        })
        .collect();
    let mut wildcards = Wildcards {
        names,
        named: Vec::new(),
    };
    if !bound.is_empty() && !skips_fields(&pattern) && !binds_by_reference(&pattern) {
        wildcards.visit_pat_mut(&mut pattern);
    }

    let mut stmts = vec![parse_quote!(let #pattern = #value;)];
    if !wildcards.named.is_empty() {
        stmts.extend(
            wildcards
                .named
                .iter()
                .rev()
                .map(|rest| -> Stmt { parse_quote!(let #rest = #rest;) }),
        );
        stmts.extend(bound.iter().map(|binding| -> Stmt {
            let name = as_variable(binding);
            parse_quote!(let #binding = #name;)
        }));
    }
    stmts
}

fn binds_by_reference(pattern: &Pat) -> bool {
    bindings(pattern)
        .iter()
        .any(|binding| binding.by_ref.is_some())
}

struct Wildcards<'a> {
    names: &'a mut Names,
    named: Vec<Ident>,
}

impl VisitMut for Wildcards<'_> {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        match pat {
            Pat::Wild(wildcard) => {
                let rest = self.names.fresh("rest", wildcard.span());
                *pat = parse_quote!(#rest);
                self.named.push(rest);
            }
            Pat::Reference(_) | Pat::Ident(_) | Pat::Or(_) => {}
            _ => visit_mut::visit_pat_mut(self, pat),
        }
    }
}
