//! A copy of the body that never runs, and that nothing has told about types.
//!
//! So rustc learns them there just as it would in a function. Each local must turn out to have the
//! machine's type, and that must be decided before the arms come to it out of order.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;
use syn::spanned::Spanned;

use super::context::{Context, LocalNames};
use super::{exits, straight};
use crate::body::print::Printer;
use crate::body::{Id, LocalId, Node};
use crate::heapless::order::overtaken_mentions;
use crate::names::relocate;

pub fn body(cx: &Context) -> TokenStream {
    let overtaken = overtaken_mentions(cx.plan);
    exits::body(cx, Untouched { cx, overtaken }.expr(&cx.plan.body.root))
}

struct Untouched<'a> {
    cx: &'a Context<'a>,
    overtaken: HashSet<Id>,
}

impl Printer for Untouched<'_> {
    fn after_pattern(&mut self, id: Id) -> TokenStream {
        let check = |&local: &LocalId| {
            let LocalNames { name, ty, .. } = &self.cx.locals[local];
            relocate(quote!(#ty.at_last(0).is(&#name);), name.span())
        };
        self.cx.plan.body.bound(id).iter().map(check).collect()
    }

    fn expr(&mut self, expr: &Expr) -> TokenStream {
        let (rt, code) = (&self.cx.rt, straight::expr(self.cx, self, expr));
        if !self.overtaken.contains(&expr.id()) {
            return code;
        }
        let (u, v) = (&self.cx.sink, &self.cx.value);
        let pattern = quote!(((_, #u, _, _, #v, _) | ([], _, #u, [], _, #v)));
        let proof = quote!(let #pattern = #rt::race(&#code, #rt::rival()););
        relocate(quote!((*{ #proof &mut #code })), expr.span())
    }
}
