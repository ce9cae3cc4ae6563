//! `return`, `?` and the end of the body, which every copy of the body turns into a `Step`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::context::Context;
use crate::body::place_of;
use crate::body::print::Printer;
use crate::names::{as_operand, failure_item, generated_at, located};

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
        quote!(let #value = #block; #[allow(unreachable_code)] return #step;)
    } else if cx.has_proofs {
        quote_spanned!(span=> let (): () = #block;)
    } else {
        quote!(#block;)
    }
}

/// `operand?`. Unless the body is fallible, `suspend` is given the item that a failure makes.
pub fn question_mark(
    cx: &Context,
    operand: TokenStream,
    written: &Expr,
    suspend: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    let (place, span) = (place_of(written), generated_at(place_of(written)));
    let (rt, step, value) = (located(&cx.rt, place), &cx.step, located(&cx.value, place));
    let item = failure_item(&rt, &value, written.span());
    let fail = match cx.plan.function.is_fallible {
        true => quote_spanned!(span=> return #step::Fail(#item)),
        false => suspend(item),
    };
    let choice = quote_spanned!(span=> match #rt::Fallible::split(#operand) {
        ::core::result::Result::Ok(#value) => #value,
        ::core::result::Result::Err(#value) => #fail,
    });
    as_operand(&choice, operand.span())
}
