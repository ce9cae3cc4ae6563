//! Binds the fields that a pattern with `..` picks from a local in a slot.
//!
//! The rest must stay in the slot. So the pattern is used twice: without its bindings, to test,
//! and then on a borrow, from which each field is copied or taken as `local.field` would be.
//!
//! ```text
//! let Job { name, .. } = job;   →   let Job { name: _, .. } = *job;
//!                                   let (name,) = match (subject(&*job).kind(), &mut *job) {
//!                                       (kind, Job { name, .. }) => (pick(kind, …, name),),
//!                                   };
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, PatIdent, parse_quote};

use super::Plan;
use crate::names::{generated_at, located};
use crate::syntax::patterns::bindings;

impl Plan {
    /// A `let` for what `pattern` binds, given that `place` matches it.
    pub fn pick_fields(&self, pattern: &Pat, place: &Expr) -> TokenStream {
        let (rt, kind) = (&self.words.rt, &self.words.whole);
        let bound = bindings(pattern);
        let values = bound.iter().map(|PatIdent { ident, .. }| {
            let span = generated_at(ident.span());
            let (rt, kind) = (located(rt, span), located(kind, span));
            quote_spanned!(span=> #rt::pick(#kind, #rt::field(&*#ident).kind(), #ident))
        });
        let mut borrowing = pattern.clone();
        ThroughBorrow.visit_pat_mut(&mut borrowing);
        quote! {
            #[allow(unreachable_patterns)]
            let (#(#bound,)*) = match (#rt::subject(&#place).kind(), &mut #place) {
                (#kind, #borrowing) => (#(#values,)*),
                _ => ::core::unreachable!(),
            };
        }
    }
}

/// Takes out `mut` and `&`, which a pattern cannot have when it is matched against a reference.
struct ThroughBorrow;

impl VisitMut for ThroughBorrow {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        match pat {
            Pat::Ident(binding) => binding.mutability = None,
            Pat::Reference(_) => *pat = parse_quote!(_),
            _ => visit_mut::visit_pat_mut(self, pat),
        }
    }
}
