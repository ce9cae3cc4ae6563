//! What holds a machine: the enum `State`, and the slots.
//!
//! The enum is generic over every local that it carries, and rustc infers the arguments.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::context::Context;
use crate::body::LocalId;
use crate::heapless::graph::{ENTRY, NodeId};
use crate::heapless::layout::Room;
use crate::heapless::saving::Home;
use crate::heapless::variants::shown_name;
use crate::names::relocate;

pub fn state_enum(cx: &Context) -> TokenStream {
    let names = &cx.plan.variants.names;
    let all_carried: BTreeSet<LocalId> = names.keys().flat_map(|&stop| carried(cx, stop)).collect();
    let generics = all_carried.iter().map(|&local| &cx.locals[local].generic);
    let generics = quote!(#(#generics),*);
    let field = |local| {
        let (name, generic) = (cx.name(local), &cx.locals[local].generic);
        quote!(#name: #generic)
    };
    let variants = names.keys().map(|&stop| variant(cx, stop, field));
    let quiet = cx.quiet();
    let state_type = &cx.state_type;
    let mut code = quote! {
        #quiet
        #[derive(::core::clone::Clone, ::core::default::Default)]
        enum #state_type<#generics> { #(#variants,)* #[default] Done }
    };
    if cx.plan.function.returned.is_debug {
        let idents = names.values().map(|name| format_ident!("{name}"));
        let texts = names.values().map(|name| shown_name(name));
        code.extend(quote! {
            #quiet
            impl<#generics> ::core::fmt::Debug for #state_type<#generics> {
                fn fmt(&self, formatter: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                    formatter.write_str(match self { #(Self::#idents { .. } => #texts,)* Self::Done => "Done" })
                }
            }
        });
    }
    code
}

fn carried(cx: &Context, stop: NodeId) -> Vec<LocalId> {
    let mut locals = cx.plan.saving.kept_locals(&cx.plan.graph, stop);
    locals.retain(|&local| cx.plan.saving.home(local) == Home::Carried);
    locals
}

fn variant(cx: &Context, stop: NodeId, field: impl Fn(LocalId) -> TokenStream) -> TokenStream {
    let name = Ident::new(cx.plan.variants.name(stop), Span::mixed_site());
    let fields: Vec<TokenStream> = carried(cx, stop).into_iter().map(field).collect();
    let fields = (!fields.is_empty()).then(|| quote!({ #(#fields),* }));
    quote!(#name #fields)
}

fn state(cx: &Context, stop: NodeId, field: impl Fn(LocalId) -> TokenStream) -> TokenStream {
    let state_type = &cx.state_type;
    let variant = variant(cx, stop, field);
    quote!(#state_type::#variant)
}

/// The state in which the machine stops here. An error about what it carries points at `place`.
pub fn state_value(cx: &Context, stop: NodeId, place: Span) -> TokenStream {
    let field = |local| cx.name(local).to_token_stream();
    relocate(state(cx, stop, field), place)
}

/// The pattern that binds what a state carries.
pub fn state_pattern(cx: &Context, stop: NodeId) -> TokenStream {
    state(cx, stop, |local| {
        let name = cx.name(local);
        let mutability = cx.plan.body.locals[local].is_mutable.then(|| quote!(mut));
        quote!(#mutability #name)
    })
}

pub fn first_state(cx: &Context) -> TokenStream {
    state(cx, ENTRY, |local| {
        let name = cx.name(local);
        let argument = &cx.plan.function.parameters[local].name;
        let argument = (argument != name).then(|| quote!(: #argument));
        quote!(#name #argument)
    })
}

/// The slots of a machine that has not started. They are dropped in the order of the arguments.
pub fn first_slots(cx: &Context) -> TokenStream {
    let rt = &cx.rt;
    let layout = &cx.plan.layout;
    let value = |room: &Room| match *room {
        Room::Slot(local) if local < cx.plan.body.parameters => {
            let argument = &cx.plan.function.parameters[local].name;
            match layout.is_reused(local) {
                true => quote!(#rt::Slot::Full(#argument)),
                false => quote!(#rt::read_again(&#argument).slot(#argument)),
            }
        }
        _ => quote!(::core::default::Default::default()),
    };
    tuple(layout.top.iter().map(value).collect())
}

/// Gives each of the top rooms a name.
pub fn name_rooms(cx: &Context) -> Option<TokenStream> {
    let (slots, top, quiet) = (&cx.slots, &cx.plan.layout.top, cx.quiet());
    let rooms = rooms(cx, top);
    (!top.is_empty()).then(|| quote!(#quiet let #rooms = #slots;))
}

/// If the local is the first in a scope that shares a room, claims that room.
pub fn enter_share(cx: &Context, local: LocalId) -> Option<TokenStream> {
    let rt = &cx.rt;
    let share = cx.plan.layout.shares.get(&local)?;
    // The sharers are the leaves of a balanced tree of `Shared<A, B>`.
    let mut sharers = &share.sharers[..];
    let mut room = rooms(cx, &[Room::Shared(sharers[0])]);
    while sharers.len() > 1 {
        let (first, second) = sharers.split_at(sharers.len() / 2);
        (sharers, room) = match first.contains(&local) {
            true => (first, quote!(#rt::first(#room))),
            false => (second, quote!(#rt::second(#room))),
        };
    }
    let rooms = rooms(cx, &share.rooms);
    Some(quote!(let #rooms = #room;))
}

/// The pattern that names these rooms.
fn rooms(cx: &Context, rooms: &[Room]) -> TokenStream {
    let names = rooms.iter().map(|room| match *room {
        Room::Slot(local) => &cx.locals[local].room,
        Room::Shared(first) => &cx.locals[first].shared_room,
    });
    tuple(names.map(|name| quote!(#name)).collect())
}

/// Only a tuple of up to twelve is `Default`.
fn tuple(parts: Vec<TokenStream>) -> TokenStream {
    let chunks = parts.chunks(12).map(|chunk| tuple(chunk.to_vec()));
    match parts.len() {
        1 => quote!(#(#parts)*),
        ..=12 => quote!((#(#parts),*)),
        _ => tuple(chunks.collect()),
    }
}
