//! Questions about patterns.

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, PatIdent, PatOr, Type};

use crate::names::{leaves, spelling};

/// A name alone may bind a local or name a constant, and a macro cannot look it up. It goes by
/// convention, and the heapless lowering has rustc confirm that.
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
            if let Some(first) = pat.cases.first() {
                self.visit_pat(first);
            }
        }
        fn visit_expr(&mut self, _: &'a Expr) {}
    }
    let mut bindings = Bindings(Vec::new());
    bindings.visit_pat(pat);
    bindings.0
}

pub fn has_ref(pat: &Pat) -> bool {
    bindings(pat).iter().any(|name| name.by_ref.is_some())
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

/// Whether `ty` can be written again, and leaves nothing to inference.
pub fn is_complete(ty: &Type) -> bool {
    let is_hole = |token: &TokenTree| matches!(token.to_string().as_str(), "impl" | "_" | "!");
    !leaves(ty.to_token_stream()).iter().any(is_hole)
}

/// `..`, or `name @ ..`.
pub fn is_rest(pat: &Pat) -> bool {
    match pat {
        Pat::Ident(named) => named.subpat.iter().any(|(_, inner)| is_rest(inner)),
        _ => matches!(pat, Pat::Rest(_)),
    }
}

/// Splits the pattern of a `match` arm from its guard.
pub fn without_guard(pat: &Pat) -> (&Pat, Option<&Expr>) {
    match pat {
        Pat::Guard(guarded) => (&guarded.pat, Some(&guarded.guard)),
        _ => (pat, None),
    }
}
