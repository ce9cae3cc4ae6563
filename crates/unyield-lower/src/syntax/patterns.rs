//! Questions about patterns.

use proc_macro2::Ident;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, PatIdent, PatOr, PatStruct, Type};

use crate::names::spelling;

/// A name alone may bind a local or name a constant, and a macro cannot look it up. It goes by
/// convention, and `emit::checks` has rustc confirm that a capitalised name is an item.
pub fn is_binding(pat: &PatIdent) -> bool {
    let is_marked = pat.by_ref.is_some() || pat.mutability.is_some() || pat.subpat.is_some();
    is_marked || !spelling(&pat.ident).starts_with(char::is_uppercase)
}

/// What a pattern binds, in the order of declaration.
pub fn bindings(pat: &Pat) -> Vec<&PatIdent> {
    struct Bindings<'a>(Vec<&'a PatIdent>);
    impl<'a> Visit<'a> for Bindings<'a> {
        fn visit_pat_ident(&mut self, pat: &'a PatIdent) {
            visit::visit_pat_ident(self, pat);
            self.0.extend(is_binding(pat).then_some(pat));
        }
        // Every alternative binds the same names, and the first one sets their order.
        fn visit_pat_or(&mut self, pat: &'a PatOr) {
            pat.cases
                .iter()
                .take(1)
                .for_each(|case| self.visit_pat(case));
        }
        fn visit_expr(&mut self, _: &'a Expr) {}
    }
    let mut bindings = Bindings(Vec::new());
    bindings.visit_pat(pat);
    bindings.0
}

/// The name, if the pattern moves its whole value into one local.
pub fn as_variable(pat: &Pat) -> Option<&Ident> {
    match without_type(pat) {
        Pat::Ident(pat) if pat.by_ref.is_none() && pat.subpat.is_none() && is_binding(pat) => {
            Some(&pat.ident)
        }
        _ => None,
    }
}

pub fn is_standard_variant(path: &syn::Path) -> bool {
    ["Some", "Ok", "Err"].iter().any(|name| path.is_ident(name))
}

pub fn without_type(pat: &Pat) -> &Pat {
    match pat {
        Pat::Type(typed) => &typed.pat,
        _ => pat,
    }
}

pub fn written_type(pat: &Pat) -> Option<&Type> {
    match pat {
        Pat::Type(typed) => Some(&typed.ty),
        _ => None,
    }
}

/// Splits the pattern of a `match` arm from its guard.
pub fn without_guard(pat: &Pat) -> (&Pat, Option<&Expr>) {
    match pat {
        Pat::Guard(guarded) => (&guarded.pat, Some(&guarded.guard)),
        _ => (pat, None),
    }
}

/// Whether a `..` in the pattern passes over fields that the macro cannot name.
pub fn skips_fields(pat: &Pat) -> bool {
    struct Skips(bool);
    impl Visit<'_> for Skips {
        fn visit_pat_struct(&mut self, pat: &PatStruct) {
            self.0 |= pat.rest.is_some();
            visit::visit_pat_struct(self, pat);
        }
        fn visit_pat_rest(&mut self, _: &syn::PatRest) {
            self.0 = true;
        }
        // `rest @ ..` leaves nothing behind.
        fn visit_pat_ident(&mut self, _: &PatIdent) {}
        fn visit_expr(&mut self, _: &Expr) {}
    }
    let mut skips = Skips(false);
    skips.visit_pat(pat);
    skips.0
}

/// Whether a pattern has a `..`, and binds whole fields by value, as `Job { id, name, .. }` does.
pub fn picks_fields(pat: &Pat) -> bool {
    let fields: Vec<&Pat> = match pat {
        Pat::Struct(pat) => pat.fields.iter().map(|field| &*field.pat).collect(),
        Pat::TupleStruct(pat) => pat.elems.iter().collect(),
        Pat::Tuple(pat) => pat.elems.iter().collect(),
        _ => return false,
    };
    let is_shallow = |field: &&Pat| as_variable(field).is_some() || bindings(field).is_empty();
    skips_fields(pat) && !bindings(pat).is_empty() && fields.iter().all(is_shallow)
}
