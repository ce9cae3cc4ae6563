//! `return`, `?` and the end of the body, which every copy of the body turns into a `Step`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::context::Context;
use crate::body::print::Printer;
use crate::names::{bind_tail, generated_at, located};

/// `return`, or `return value`.
pub fn returning(cx: &Context, printer: &mut impl Printer, jump: &syn::ExprReturn) -> TokenStream {
    let place = jump.return_token.span;
    let span = generated_at(place);
    let (rt, step, item) = (located(&cx.rt, place), located(&cx.step, place), &cx.item);
    match jump.expr.as_ref().map(|value| printer.expr(value)) {
        None => quote_spanned!(span=> return #step::Done),
        Some(value) if cx.plan.function.is_fallible => {
            quote_spanned!(span=> return #step::<#item, _>::returning(#value))
        }
        Some(value) => quote_spanned!(span=> return (#rt::no_value(#value), #step::Done).1),
    }
}

/// The statement that runs the user's block. A fallible body returns its outcome.
pub fn body(cx: &Context, block: TokenStream) -> TokenStream {
    let span = generated_at(cx.plan.function.signature.ident.span());
    let (step, item, value) = (&cx.step, &cx.item, located(&cx.value, block.span()));
    if cx.plan.function.is_fallible {
        let step = quote_spanned!(span=> #step::<#item, _>::ending_in(#value));
        let tail = bind_tail(&value, &block);
        quote!(#tail #[allow(unreachable_code)] return #step;)
    } else if cx.has_proofs {
        quote_spanned!(span=> let (): () = #block;)
    } else {
        quote!(#block;)
    }
}

/// What a `?` does with the item that a failure makes, if the body is fallible.
pub fn failing(cx: &Context, item: &TokenStream) -> Option<TokenStream> {
    let step = &cx.step;
    let fail = quote!(return #step::Fail(#item));
    cx.plan.function.is_fallible.then_some(fail)
}
