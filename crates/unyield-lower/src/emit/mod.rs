//! Stage 9: Rust.
//!
//! ```text
//! fn evens(limit: u32) -> impl Iterator<Item = u32> {
//!     enum State<Limit, Iter> { Start { limit: Limit }, Yield1 { iter: Iter }, Done }
//!     rt::start(State::Start { limit }, (/* slots */)).machine(|entry, saved, slots, scopes, exit| {
//!         match entry {
//!             Enter::Fold(sink) => …,      // `straight`: the body as written
//!             Enter::Resume(…) => …,       // `machine`: the body cut into arms, with `checks`
//!         }
//!     })
//! }
//! ```

mod checks;
mod context;
mod locals;
mod machine;
pub mod naming;
mod straight;
mod types;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Result;

use self::context::Context;
use self::naming::Words;
use crate::names::find_word;
use crate::plan::Plan;
use crate::syntax::{Function, signature};

#[cfg(feature = "view")]
pub use context::Hook;
pub use context::Style;

pub fn function(plan: &Plan, runtime: &TokenStream, style: Style<'_>) -> Result<TokenStream> {
    checks::refuse_borrows(plan)?;
    let cx = &Context::new(plan, style);
    let Function {
        attrs,
        vis,
        signature,
        items,
        item_type,
        ..
    } = &plan.function;
    let Words {
        rt,
        entry,
        saved,
        slots,
        scopes,
        exit,
        state_type,
        ..
    } = &cx.names.words;
    let (outer, inner): (Vec<_>, Vec<_>) = attrs
        .iter()
        .partition(|it| matches!(it.style, syn::AttrStyle::Outer));

    let (quiet, hygiene, enums) = (cx.quiet(), checks::hygiene(cx), types::enums(cx));
    let (prologue, arms) = (types::prologue(cx), machine::arms(cx));
    let fold = match cx.is_build() {
        true => straight::arm(cx),
        false => quote!(#rt::Enter::Fold(_) => {}),
    };
    let no_joins = cx
        .names
        .jumps
        .is_empty()
        .then(|| quote!(| #rt::Enter::Jump(())));
    let (cold, finish) = (cx.cold_path(), cx.success());
    // Coverage counts a closure only if it seems to be the user's.
    let span = plan.function.body.brace_token.span.join();
    let body = quote! {
        #prologue
        match #entry { #fold #arms #rt::Enter::Resume(#state_type::Done) #no_joins => { #cold } };
        #finish
    };
    let capture = (cx.captures_self() || !cx.captured.is_empty()).then(|| quote!(move));
    let closure =
        quote_spanned!(span=> #capture |#entry, #saved, #slots, #scopes, #exit| { #body });
    let inline =
        (cx.is_build()).then(|| quote!(#[cfg_attr(not(debug_assertions), inline(always))]));

    let ((state, rooms), captures) = (types::first_values(cx), types::captures(cx));
    let (outcome, resumes_to_drop) = (cx.outcome(), cx.resumes_to_drop);
    let taking = (cx.is_build() && !plan.states.loops.is_empty())
        .then(|| quote!(.taking(|#saved| ::core::mem::replace(#saved, #state_type::Done))));
    let machine = quote! {
        #rt::start::<#item_type, #outcome, _, _>(#saved, #slots) #taking .machine::<#resumes_to_drop, _, _>(#inline #closure)
    };
    let (created, iterator) = match cx.hook() {
        Some(hook) => (hook.created(plan), hook.wrap(machine)),
        None => (TokenStream::new(), bounded(cx, machine)),
    };
    let iterator = signature::as_returned(signature, iterator);
    let field_traits = find_word(arms, "copy_or_take")
        .map(|_| quote!(#quiet use #runtime::internal::{CopyField as _, TakeField as _};));
    Ok(quote! {
        #(#outer)* #vis #signature {
            #(#inner)*
            use #runtime::internal as #rt;
            #field_traits
            #(#items)*
            #hygiene
            #enums
            #created
            #captures
            let #saved = #state;
            let #slots = #rooms;
            #iterator
        }
    })
}

/// Lets the optimiser unroll the caller's loop over a short machine.
fn bounded(cx: &Context<'_>, machine: TokenStream) -> TokenStream {
    const MOST_UNROLLED: u8 = 16;
    let (rt, states) = (&cx.names.words.rt, &cx.plan.states);
    match u8::try_from(states.stops.len() + 1 - states.joins.len()) {
        Ok(calls @ ..=MOST_UNROLLED) if states.loops.is_empty() && cx.is_build() => {
            quote!(#rt::bounded(#calls, #machine))
        }
        _ => machine,
    }
}
