//! A second copy of the body, as it was written, with a call for each `yield`.
//!
//! It has three jobs. rustc checks it, so the machine can assume a valid program. It is where the
//! user's own warnings come from. And `fold` runs it, as a machine that never has to suspend.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item};

use super::Plan;
use crate::graph::ENTRY;
use crate::names::{find_word, generated_at};
use crate::syntax::query::is_own_body;
use crate::syntax::{finally, macros};

pub fn body(plan: &Plan, mut body: Block) -> TokenStream {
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

    // This copy has no `finally` guards, and would have its own instance of a `static`.
    let tokens = body.to_token_stream();
    let has_static = ["thread_local", "lazy_static"]
        .iter()
        .any(|word| find_word(tokens.clone(), word).is_some())
        || declares_static(&body);
    let method = if plan.graph.tries.is_empty() && !has_static {
        quote!(straight)
    } else {
        quote!(checked)
    };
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

fn declares_static(body: &Block) -> bool {
    struct Statics(bool);
    impl syn::visit::Visit<'_> for Statics {
        fn visit_item_static(&mut self, _: &syn::ItemStatic) {
            self.0 = true;
        }
    }
    let mut statics = Statics(false);
    syn::visit::Visit::visit_block(&mut statics, body);
    statics.0
}

struct Straighten<'a>(&'a Plan);

impl VisitMut for Straighten<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if is_own_body(expr) {
            return macros::close_all(expr);
        }
        visit_mut::visit_expr_mut(self, expr);
        let (plan, words) = (self.0, &self.0.words);
        let (rt, sink, item, value, ty) = (
            &words.rt,
            &words.sink,
            &words.item,
            &words.whole,
            &plan.item_type,
        );

        let straight = match &*expr {
            // The item is computed first, so that its temporaries end where the machine's do.
            Expr::Yield(inner) => {
                let span = generated_at(inner.yield_token.span);
                let operand = inner
                    .expr
                    .as_ref()
                    .map_or(quote_spanned!(span=> ()), |operand| quote!(#operand));
                quote_spanned!(span=> #sink({ let #item: #ty = #operand; #item }))
            }
            Expr::Try(inner) => {
                let (operand, span) = (&inner.expr, generated_at(inner.question_token.span));
                quote_spanned!(span=> (match #rt::split(#operand) {
                    ::core::result::Result::Ok(#value) => #value,
                    ::core::result::Result::Err(#value) => return #sink(#rt::failure_item::<#ty, _>(#value)),
                }))
            }
            // The `finally` must be valid as soon as the `try` begins, and also after it.
            pair if let Some((body, finally)) = finally::blocks(pair) => {
                let quiet = plan.quiet();
                quote!({
                    #quiet let () = if false { #finally; loop {} };
                    #[allow(clippy::diverging_sub_expression)]
                    let #value = #body;
                    #[allow(unreachable_code)]
                    { let () = #finally; #value }
                })
            }
            _ => return macros::close(expr),
        };
        *expr = Expr::Verbatim(straight);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
