//! What holds a machine: the enums `State` and `Join`, and the slots.
//!
//! The enums are generic over every local that they carry, and rustc infers the arguments.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::context::Context;
use crate::graph::{ENTRY, NodeId};
use crate::ir::LocalId;
use crate::layout::Room;

pub fn enums(cx: &Context<'_>) -> TokenStream {
    let (quiet, words) = (cx.quiet(), &cx.names.words);
    let (rt, state, join) = (&words.rt, &words.state_type, &words.join_type);
    let (generics, variants, names) = variants_of(cx, state);
    let mut enums = quote! {
        #quiet
        #[derive(::core::clone::Clone, ::core::default::Default)]
        enum #state<#generics> { #variants #[default] Done }
    };
    let returned = &cx.plan.function.signature.output;
    if quote!(#returned).to_string().contains("Debug") {
        let texts = names.iter().map(|name| name.to_string());
        enums.extend(quote! {
            #quiet
            impl<#generics> #rt::Named for #state<#generics> {
                fn name(&self) -> &'static str {
                    match self { #(Self::#names { .. } => #texts,)* Self::Done => "Done" }
                }
            }
        });
    }
    if !cx.names.jumps.is_empty() {
        let (generics, variants, _) = variants_of(cx, join);
        enums.extend(quote!(#quiet enum #join<#generics> { #variants }));
    }
    enums
}

fn enum_of<'a>(cx: &'a Context<'_>, state: NodeId) -> &'a Ident {
    match cx.names.jumps.contains(&state) {
        true => &cx.names.words.join_type,
        false => &cx.names.words.state_type,
    }
}

/// The type parameters, the variants and their names, of one of the two enums.
fn variants_of<'a>(
    cx: &'a Context<'_>,
    name: &Ident,
) -> (TokenStream, TokenStream, Vec<&'a Ident>) {
    let (mut all_carried, mut variants, mut names) =
        (BTreeSet::new(), TokenStream::new(), Vec::new());
    let mut written = HashSet::new();
    for (&state, variant) in &cx.names.variants {
        if enum_of(cx, state) == name && written.insert(variant) {
            // Fields are dropped in the order written, so the youngest comes first.
            let carried = cx.carried(state);
            let locals = carried.iter().rev().map(|&local| &cx.names.locals[local]);
            let (fields, generics): (Vec<_>, Vec<_>) =
                locals.map(|it| (&it.field, &it.generic)).unzip();
            let fields = (!carried.is_empty()).then(|| quote!({ #(#fields: #generics),* }));
            variants.extend(quote!(#variant #fields,));
            names.push(variant);
            all_carried.extend(carried);
        }
    }
    let generics = all_carried
        .iter()
        .map(|&local| &cx.names.locals[local].generic);
    (quote!(#(#generics),*), variants, names)
}

/// A variant, with the value of each local. With no values, it is a pattern that binds them.
pub fn state(
    cx: &Context<'_>,
    state: NodeId,
    value: impl Fn(LocalId) -> Option<TokenStream>,
) -> TokenStream {
    let (name, variant, carried) = (
        enum_of(cx, state),
        cx.names.variant(state),
        cx.carried(state),
    );
    let fields = carried.iter().map(|&local| {
        let (field, value) = (&cx.names.locals[local].field, value(local).into_iter());
        quote!(#field #(: #value)*)
    });
    let fields = (!carried.is_empty()).then(|| quote!({ #(#fields),* }));
    quote!(#name::#variant #fields)
}

/// The state and the slots of a machine that has not started. Each argument is in its own slot.
pub fn first_values(cx: &Context<'_>) -> (TokenStream, TokenStream) {
    let (rt, parameters) = (&cx.names.words.rt, &cx.plan.function.parameters);
    let argument = |local: LocalId| {
        parameters
            .get(local)
            .map(|it| &it.outer)
            .map(|it| quote!(#it))
    };
    let value = |room: &Room| match *room {
        Room::Slot(local) if let Some(argument) = argument(local) => {
            quote!(#rt::argument(#argument))
        }
        _ => quote!(::core::default::Default::default()),
    };
    (
        state(cx, ENTRY, argument),
        tuple(cx.plan.layout.top.iter().map(value).collect()),
    )
}

/// Gives each parameter that the closure captures the name that the arms look for.
pub fn captures(cx: &Context<'_>) -> TokenStream {
    let bind = |&local: &LocalId| {
        let (quiet, field) = (cx.quiet(), &cx.names.locals[local].field);
        let argument = &cx.plan.function.parameters[local].outer;
        quote!(#quiet let #field = #argument;)
    };
    cx.captured.iter().map(bind).collect()
}

/// Names the rooms and the witnesses, once for all arms.
pub fn prologue(cx: &Context<'_>) -> TokenStream {
    let (rt, slots, top) = (
        &cx.names.words.rt,
        &cx.names.words.slots,
        &cx.plan.layout.top,
    );
    let (rooms, quiet) = (rooms(cx, top), cx.quiet());
    let witnesses = (0..cx.plan.described.len()).filter_map(|local| cx.witness(local));
    let witnesses = witnesses.map(|it| quote!(#quiet let #it = #rt::unknown();));
    let rooms = (!top.is_empty()).then(|| quote!(#quiet let #rooms = #slots;));
    quote!(#rooms #(#witnesses)*)
}

/// The pattern that names these rooms.
pub fn rooms(cx: &Context<'_>, rooms: &[Room]) -> TokenStream {
    let names = rooms.iter().map(|room| match *room {
        Room::Slot(local) => &cx.names.locals[local].room,
        Room::Shared(index) => &cx.names.shared_rooms[index],
    });
    tuple(names.map(|name| quote!(#name)).collect())
}

/// Only a tuple of up to twelve is `Default`.
fn tuple(parts: Vec<TokenStream>) -> TokenStream {
    match parts.len() {
        1 => quote!(#(#parts)*),
        ..=12 => quote!((#(#parts),*)),
        _ => tuple(
            parts
                .chunks(12)
                .map(|chunk| tuple(chunk.to_vec()))
                .collect(),
        ),
    }
}
