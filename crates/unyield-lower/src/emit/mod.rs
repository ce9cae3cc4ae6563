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
mod picking;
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
    let (rt, state_name, slots_name) = (&plan.words.rt, &plan.words.saved, &plan.words.slots);
    let (state_enum, slot_structs) = (plan.state_enums(), plan.slot_structs());
    let (state, slots) = (plan.first_state(), plan.first_slots());
    let iterator = plan.traced(bounded(
        &plan,
        quote!(#rt::start(#state_name, #slots_name) #straight #machine),
    ));
    let (outer, inner): (Vec<_>, Vec<_>) = attrs
        .iter()
        .partition(|attr| matches!(attr.style, syn::AttrStyle::Outer));
    let (quiet, created) = (plan.quiet(), plan.report_creation());
    let hygiene = plan.check_hygiene();
    let field_traits = plan
        .moves_fields()
        .then(|| quote!(#quiet use #runtime::internal::{CopyField as _, TakeField as _};));
    Ok(quote! {
        #(#outer)* #vis #signature {
            #(#inner)*
            use #runtime::internal as #rt;
            #field_traits
            #(#items)*
            #hygiene
            #state_enum
            #slot_structs
            #created
            let #state_name = #state;
            let #slots_name = #slots;
            #iterator
        }
    })
}

/// Lets the optimiser unroll the caller's loop over a short machine.
fn bounded(plan: &Plan, machine: TokenStream) -> TokenStream {
    const MOST_UNROLLED: u8 = 16;
    let rt = &plan.words.rt;
    match u8::try_from(plan.states.stops.len() + 1 - plan.states.joins.len()) {
        Ok(calls @ ..=MOST_UNROLLED)
            if plan.states.loops.is_empty() && plan.purpose == Purpose::Build =>
        {
            quote!(#rt::bounded(#calls, #machine))
        }
        _ => machine,
    }
}

/// The closure that runs one arm.
fn machine(plan: &Plan, arms: Vec<TokenStream>) -> TokenStream {
    let plan::Words {
        state_type,
        saved,
        entry,
        slots,
        scopes,
        dropping,
        rt,
        ..
    } = &plan.words;
    let (method, dropping) = match plan.resumes_to_drop {
        true => (quote!(machine_with_drop), quote!(#dropping)),
        false => (quote!(machine), quote!(_)),
    };
    let no_joins = plan
        .states
        .joins
        .is_empty()
        .then(|| quote!(| #rt::Enter::Jump(())));
    let cold = plan.cold_path();
    let attributes = (plan.purpose == Purpose::Build).then(|| {
        let quiet = plan.quiet();
        quote!(#quiet #[cfg_attr(not(debug_assertions), inline(always))])
    });
    let scopes = plan
        .uses_scopes()
        .then(|| quote!(let #scopes = #rt::Scopes::default();));
    quote!(.#method(#attributes |#entry, #saved, #slots, #dropping| {
        #scopes
        match #entry {
            #(#arms)*
            #rt::Enter::Resume(#state_type::Done) #no_joins => { #cold }
        }
        #rt::Exit::Finish
    }))
}

/// The error, and a function to stand in for the one that was refused.
pub fn refusal(error: Error, function: TokenStream) -> TokenStream {
    let mut tokens = error.into_compile_error();
    tokens.extend(syntax::stub(function));
    tokens
}
