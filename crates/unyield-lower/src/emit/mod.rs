//! Stage 6: Rust.
//!
//! ```text
//! fn evens(limit: u32) -> impl Iterator<Item = u32> {
//!     enum State<Limit, Iter> { Start { limit: Limit }, Loop1 { iter: Iter }, Yield1 { … }, Done }
//!     struct Slots<…> { … }
//!     rt::start(State::Start { limit }, Slots { … })
//!         .straight(|saved, slots, sink| …)   // the body as written
//!         .machine(|saved, slots| …)          // the body cut into arms
//! }
//! ```

mod arms;
mod checks;
mod layout;
mod locals;
mod plan;
mod rewrite;
mod straight;
mod trace;
mod uses;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Result};

pub use self::plan::{Plan, Purpose};
use crate::desugar;
use crate::graph::ENTRY;
use crate::syntax::{self, Function};

/// Runs every stage after the first.
pub fn function(
    mut function: Function,
    runtime: &TokenStream,
    purpose: Purpose,
) -> Result<TokenStream> {
    let written = function.body.clone();
    desugar::body(
        &mut function.body,
        &function.parameters,
        &mut function.names,
    )?;
    let plan = Plan::new(&mut function, purpose);
    let straight = (purpose == Purpose::Build).then(|| straight::body(&plan, written));
    let machine = machine(&plan, arms::cut(&plan, &mut function.body));

    let Function {
        attrs,
        vis,
        signature,
        items,
        ..
    } = &function;
    let (rt, item) = (&plan.words.rt, &plan.item_type);
    let (state_enum, slot_structs) = (plan.state_enum(), plan.slot_structs());
    let (state, slots) = (plan.first_state(), plan.first_slots());
    let iterator =
        plan.traced(quote!(#rt::start::<#item, _, _>(#state, #slots) #straight #machine));
    let (outer, inner): (Vec<_>, Vec<_>) = attrs
        .iter()
        .partition(|attr| matches!(attr.style, syn::AttrStyle::Outer));
    let quiet = plan.quiet();
    let field_traits = plan
        .moves_fields()
        .then(|| quote!(#quiet use #runtime::internal::{CopyField as _, TakeField as _};));
    Ok(quote! {
        #(#outer)* #vis #signature {
            #(#inner)*
            use #runtime::internal as #rt;
            #field_traits
            #(#items)*
            #state_enum
            #slot_structs
            #iterator
        }
    })
}

/// The closure that advances the machine.
fn machine(plan: &Plan, arms: Vec<TokenStream>) -> TokenStream {
    let plan::Words {
        rt,
        state_type,
        saved,
        state,
        slots,
        scopes,
        dispatch,
        dropping,
        ..
    } = &plan.words;
    let new_scopes = plan
        .uses_scopes()
        .then(|| quote!(let #scopes = #rt::Scopes::default();));
    let arms = quote!(#(#arms)* #state_type::Done => return ::core::option::Option::None,);
    // If the body panics, this is the state that stays.
    let taken = quote!(::core::mem::replace(#saved, #state_type::Done));
    let step = if plan.states.joins.is_empty() {
        quote!(#new_scopes match #taken { #arms })
    } else {
        quote!(let mut #state = #taken; #dispatch: loop { #new_scopes match #state { #arms } })
    };

    let attributes = (plan.purpose == Purpose::Build).then(|| {
        let quiet = plan.quiet();
        quote!(#quiet #[inline(always)])
    });
    if plan.graph.tries.is_empty() {
        quote!(.machine(#attributes |#saved, #slots| { #step }))
    } else {
        let unstarted = plan.state_name(ENTRY);
        quote!(.machine_with_finally(#attributes |#saved, #slots, #dropping| {
            if #dropping && ::core::matches!(#saved, #state_type::#unstarted { .. }) {
                return ::core::option::Option::None;
            }
            #step
        }))
    }
}

/// The error, and a function to stand in for the one that was refused.
pub fn refusal(error: Error, function: TokenStream) -> TokenStream {
    let mut tokens = error.into_compile_error();
    tokens.extend(syntax::stub(function));
    tokens
}
