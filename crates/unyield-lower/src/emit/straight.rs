//! A second copy of the body, as it was written, with a call for each `yield`.
//!
//! It has three jobs. rustc checks it, so the machine can assume a valid program. It is where the
//! user's own warnings come from. And `fold` runs it, as a machine that never has to suspend.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item};

use super::Plan;
use crate::graph::ENTRY;
use crate::names::{for_each_leaf, generated_at};
use crate::syntax::query::is_own_body;
use crate::syntax::{finally, is_opaque, is_punct, macros};

pub fn body(plan: &Plan, mut body: Block) -> TokenStream {
    // This copy has no `finally` guards, and has its own instance of each `static` and its own
    // type for each closure. If any of that could show, it is only checked.
    let item = &plan.item_type;
    let method = match plan.graph.tries.is_empty() && !declares_static(&body) && !is_opaque(item) {
        true => quote!(straight),
        false => quote!(checked::<#item, _>),
    };
    Straighten(plan).visit_block_mut(&mut body);
    let (state_type, saved, slots, sink) = (
        &plan.words.state_type,
        &plan.words.saved,
        &plan.words.slots,
        &plan.words.sink,
    );

    // The macro binds each parameter first, and the user's pattern binds it again.
    let arguments: Vec<_> = (0..plan.parameters.len())
        .map(|local| &plan.local_names[local].slot)
        .collect();
    let start = plan.state_with(ENTRY, |local, field| {
        let argument = arguments[local];
        quote!(#field: #argument)
    });
    let waiting: Vec<_> = plan
        .arguments()
        .into_iter()
        .map(|local| arguments[local])
        .collect();
    let waiting =
        (!waiting.is_empty()).then(|| quote!(let (#(#waiting,)*) = #slots.arguments.take();));
    let bindings = plan.parameters.iter().zip(&arguments).map(|(parameter, argument)| {
        let pattern = &parameter.pattern;
        let allow = parameter.is_self().then(|| quote!(#[allow(unused_variables)]));
        quote!(#[allow(unused_mut)] let mut #argument = #argument; #allow let #pattern = #argument;)
    });

    // An assignment may be there only for a `finally` to read.
    let allow = (!plan.graph.tries.is_empty()).then(|| quote!(#[allow(unused_assignments)]));
    quote!(.#method(#allow #[inline(always)] |#saved, #slots, #sink| {
        let #state_type::Start { .. } = #saved else { return };
        let #start = ::core::mem::replace(#saved, #state_type::Done) else { return };
        #waiting
        #(#bindings)*
        let () = #body;
    }))
}

/// Goes by tokens, to see inside `thread_local!` and its like.
fn declares_static(body: &Block) -> bool {
    let (mut found, mut in_lifetime) = (false, false);
    for_each_leaf(body.to_token_stream(), &mut |token| {
        found |= !in_lifetime && matches!(token, TokenTree::Ident(word) if word == "static");
        in_lifetime = is_punct(token, '\'');
    });
    found
}

struct Straighten<'a>(&'a Plan);

impl VisitMut for Straighten<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if is_own_body(expr) {
            return macros::close_all(expr);
        }
        visit_mut::visit_expr_mut(self, expr);
        let (plan, words) = (self.0, &self.0.words);
        let (sink, item, value, ty) = (&words.sink, &words.item, &words.whole, &plan.item_type);

        let straight = match &*expr {
            // The item is computed first, so that its temporaries end where the machine's do.
            Expr::Yield(inner) => {
                let span = generated_at(inner.yield_token.span);
                let operand = inner
                    .expr
                    .as_ref()
                    .map_or(quote_spanned!(span=> ()), |operand| quote!(#operand));
                quote_spanned!(span=> { let #item: #ty = #operand; #sink(#item) })
            }
            Expr::Try(inner) => plan.question_mark(inner, |failure, span| {
                quote_spanned!(span=> { let #item: #ty = #failure; return #sink(#item) })
            }),
            // The `finally` must be valid as soon as the `try` begins, and also after it.
            pair if let Some((body, finally)) = finally::blocks(pair) => {
                let quiet = plan.quiet();
                let check = quote!(#quiet let () = if false { #finally; loop {} };);
                // Clippy reads the source to learn whether a tail is a block, so these get a real one's span.
                quote_spanned!(finally.brace_token.span.join()=> {
                    #check
                    #[allow(clippy::diverging_sub_expression)]
                    let #value = #body;
                    #[allow(unreachable_code, clippy::semicolon_if_nothing_returned)]
                    { let () = #finally; #value }
                })
            }
            _ => return macros::close(expr),
        };
        *expr = Expr::Verbatim(straight);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
