//! Writes the Rust of a heapless generator.
//!
//! ```text
//! fn evens(limit: u32) -> impl Iterator<Item = u32> {
//!     enum State<Limit, Iter> { Start { limit: Limit }, Loop1 { iter: Iter }, Done }
//!     rt::machine(State::Start { limit }, (/* slots */), |state, slots, scopes, exit| {
//!         …                                  // `proofs`: a copy of the body that never runs
//!         match state { … }                  // `arms`: the body, cut at each stop
//!     }, |state, slots, sink| …)             // `straight`: the body, with a call for each `yield`
//! }
//! ```

mod arms;
mod context;
mod exits;
mod leftovers;
mod locals;
mod name_proofs;
mod proofs;
mod storage;
mod straight;

use proc_macro2::TokenStream;
use quote::quote;

use self::context::Context;
use super::Plan;
use super::obligations::Obligations;
use crate::names::{Runtime, in_braces_of};

/// With no obligations, it leaves out the proofs and the straight copy. That is only for reading.
pub fn function(plan: &Plan, obligations: Option<&Obligations>, runtime: &Runtime) -> TokenStream {
    let cx = &Context::new(plan, runtime, obligations.is_some());
    let (rt, step, item) = (&cx.rt, &cx.step, &cx.item);
    let (state, slots, scopes, exit) = (&cx.state, &cx.slots, &cx.scopes, &cx.exit);

    let quiet = cx.quiet();
    let rooms = storage::name_rooms(cx);
    let proofs = obligations.map(|obligations| proofs::all(cx, obligations));
    let arms = arms::all(cx);
    let body = quote!(#rooms #proofs #quiet match #state { #arms });
    let body = in_braces_of(&plan.function.body, &body);
    let inline = obligations.map(|_| quote!(#[cfg_attr(not(debug_assertions), inline(always))]));
    let straight = obligations.map_or(quote!(#rt::no_straight_copy), |_| straight::closure(cx));
    let cleans_up = plan.cleans_up;
    let (start, stored) = (storage::first_state(cx), storage::first_slots(cx));
    let arms = quote!(#inline |#state, #slots, #scopes, #exit| -> #step<#item, _> #body);
    let machine =
        quote!(#rt::machine(#start, #stored, #arms, #straight, #rt::CleansUp::<#cleans_up>));

    let crate_path = &runtime.0;
    let state_enum = storage::state_enum(cx);
    let alias = (step != "Step").then(|| quote!(as #step));
    let statements = quote!(use #crate_path::internal::{self as #rt, Step #alias}; #state_enum);
    let mut function = plan.function.clone();
    if let Some(syn::FnArg::Receiver(receiver)) = function.signature.inputs.first_mut() {
        receiver.mutability = None;
    }
    function.returning(statements, bounded(cx, machine))
}

/// Lets the optimiser unroll the caller's loop over a short machine.
fn bounded(cx: &Context, machine: TokenStream) -> TokenStream {
    const MOST_UNROLLED: u8 = 16;
    let (rt, states) = (&cx.rt, &cx.plan.states);
    match u8::try_from(states.suspensions().count() + 1) {
        Ok(calls @ ..=MOST_UNROLLED) if states.loops.is_empty() => {
            quote!(#rt::Bounded { calls: #calls, machine: #machine })
        }
        _ => machine,
    }
}
