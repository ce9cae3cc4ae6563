//! The types that hold a machine: the enums `State` and `Join`, and the `Slots` structs.
//!
//! All are generic over every local that they hold, and rustc infers the arguments. Fields are
//! dropped in the order written, so the youngest local comes first.
//!
//! Locals whose scopes nest go in one struct. Where scopes lie side by side, each gets a struct
//! of its own, and these share the room of one field, `inner`.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::Plan;
use crate::graph::{ENTRY, Graph, LocalId, NodeId};
use crate::names::Names;
use crate::saving::{Home, Saving};
use crate::states::States;

pub struct Layout {
    /// The first is the outermost.
    groups: Vec<Group>,
    group_of: HashMap<LocalId, usize>,
}

struct Group {
    type_name: Ident,
    variable: Ident,
    /// Oldest first.
    locals: Vec<LocalId>,
    has_inner: bool,
    /// The group that holds this one, and which of how many sharers it is.
    place: Option<(usize, usize, usize)>,
}

impl Layout {
    pub fn of(
        graph: &Graph,
        states: &States,
        saving: &Saving,
        slots: &Ident,
        names: &mut Names,
    ) -> Self {
        let mut nested: HashMap<Option<LocalId>, Vec<LocalId>> = HashMap::new();
        let mut enclosing: Vec<LocalId> = Vec::new();
        for (id, local) in graph.locals.iter().enumerate() {
            if saving.locals[id].home != Home::Variable && states.is_reachable(local.scope.start) {
                enclosing.retain(|&outer| graph.locals[outer].scope.contains(&local.scope.start));
                nested
                    .entry(enclosing.last().copied())
                    .or_default()
                    .push(id);
                enclosing.push(id);
            }
        }

        let mut layout = Self {
            groups: Vec::new(),
            group_of: HashMap::new(),
        };
        let mut pending = vec![(None, None)];
        while let Some((mut last, place)) = pending.pop() {
            let index = layout.groups.len();
            let mut locals: Vec<LocalId> = Vec::from_iter(last);
            while let Some(&[only]) = nested.get(&last).map(Vec::as_slice) {
                locals.push(only);
                last = Some(only);
            }
            let sharers = nested.remove(&last).unwrap_or_default();
            let places = sharers.iter().enumerate().rev();
            pending.extend(
                places.map(|(which, &first)| (Some(first), Some((index, which, sharers.len())))),
            );
            layout
                .group_of
                .extend(locals.iter().map(|&local| (local, index)));
            layout.groups.push(Group {
                type_name: names.fresh("Slots", Span::call_site()),
                variable: if index == 0 {
                    slots.clone()
                } else {
                    names.fresh("slots", Span::call_site())
                },
                locals,
                has_inner: !sharers.is_empty(),
                place,
            });
        }
        layout
    }
}

impl Plan {
    pub fn state_enums(&self) -> TokenStream {
        let (quiet, state, join) = (self.quiet(), &self.words.state_type, &self.words.join_type);
        let (generics, variants) = self.variants_of(state);
        let mut enums = quote! {
            #quiet
            #[derive(::core::clone::Clone, ::core::default::Default)]
            enum #state<#generics> { #variants #[default] Done }
        };
        if !self.states.joins.is_empty() {
            let (generics, variants) = self.variants_of(join);
            enums.extend(quote!(#quiet enum #join<#generics> { #variants }));
        }
        enums
    }

    fn enum_of(&self, state: NodeId) -> &Ident {
        if self.states.joins.contains(&state) {
            &self.words.join_type
        } else {
            &self.words.state_type
        }
    }

    /// The type parameters and the variants of one of the two enums.
    fn variants_of(&self, name: &Ident) -> (TokenStream, TokenStream) {
        let mut all_carried = BTreeSet::new();
        let mut written = HashSet::new();
        let mut variants = TokenStream::new();
        for (&state, variant) in &self.variants {
            if self.enum_of(state) != name || !written.insert(variant) {
                continue;
            }
            let carried = self.carried(state);
            let fields = carried.iter().rev().map(|&local| {
                let (field, generic) = (
                    &self.local_names[local].value,
                    &self.local_names[local].generic,
                );
                quote!(#field: #generic)
            });
            variants.extend(if carried.is_empty() {
                quote!(#variant,)
            } else {
                quote!(#variant { #(#fields),* },)
            });
            all_carried.extend(carried);
        }
        let generics = all_carried
            .iter()
            .map(|&local| &self.local_names[local].generic);
        (quote!(#(#generics),*), variants)
    }

    /// A variant with its locals, as an expression or as a pattern.
    pub fn state_with(
        &self,
        state: NodeId,
        field: impl Fn(LocalId, &Ident) -> TokenStream,
    ) -> TokenStream {
        let (name, variant) = (self.enum_of(state), self.state_name(state));
        let carried = self.carried(state);
        let fields = carried
            .iter()
            .map(|&local| field(local, &self.local_names[local].value));
        if carried.is_empty() {
            quote!(#name::#variant)
        } else {
            quote!(#name::#variant { #(#fields),* })
        }
    }

    pub fn first_state(&self) -> TokenStream {
        self.state_with(ENTRY, |local, field| match &self.parameters[local].outer {
            outer if outer == field => quote!(#field),
            outer => quote!(#field: #outer),
        })
    }

    /// The parameters that are not plain. They wait in a slot, since the state is moved on every
    /// call, and since those of an unstarted machine are dropped first to last.
    pub fn arguments(&self) -> Vec<LocalId> {
        (0..self.parameters.len())
            .filter(|&local| !self.graph.locals[local].is_plain())
            .collect()
    }

    /// The name and the type parameter of each field of a group.
    fn fields(&self, index: usize) -> Vec<(Ident, Ident)> {
        let group = &self.layout.groups[index];
        let word = |word| Ident::new(word, Span::call_site());
        let locals = group
            .locals
            .iter()
            .rev()
            .map(|&local| &self.local_names[local]);
        (group
            .has_inner
            .then(|| (word("inner"), word("Inner")))
            .into_iter())
        .chain(locals.map(|names| (names.field.clone(), names.generic.clone())))
        .chain(
            (index == 0 && !self.arguments().is_empty())
                .then(|| (word("arguments"), word("Arguments"))),
        )
        .collect()
    }

    pub fn slot_structs(&self) -> TokenStream {
        let quiet = self.quiet();
        let structs = self
            .layout
            .groups
            .iter()
            .enumerate()
            .filter_map(|(index, group)| {
                let (fields, generics): (Vec<_>, Vec<_>) = self.fields(index).into_iter().unzip();
                let name = &group.type_name;
                (!fields.is_empty()).then(|| {
                    quote! {
                        #quiet
                        #[derive(::core::clone::Clone, ::core::default::Default)]
                        struct #name<#(#generics),*> { #(#fields: #generics),* }
                    }
                })
            });
        structs.collect()
    }

    pub fn first_slots(&self) -> TokenStream {
        let (rt, name) = (&self.words.rt, &self.layout.groups[0].type_name);
        let arguments = self
            .arguments()
            .into_iter()
            .map(|local| &self.parameters[local].outer);
        let full = quote!(#rt::Slot::full((#(#arguments,)*)));
        let fields = self.fields(0);
        let values = fields.iter().map(|(field, _)| match field == "arguments" {
            true => quote!(#field: #full),
            false => quote!(#field: ::core::default::Default::default()),
        });
        if fields.is_empty() {
            quote!(())
        } else {
            quote!(#name { #(#values),* })
        }
    }

    /// Where the slot of a local is.
    pub fn slot_field(&self, local: LocalId) -> TokenStream {
        let group = self.layout.group_of.get(&local).map_or(0, |&index| index);
        let (group, field) = (
            &self.layout.groups[group].variable,
            &self.local_names[local].field,
        );
        quote!(#group.#field)
    }

    /// If the local is the first of a group that shares its room, claims that room.
    pub fn enter_group(&self, local: LocalId) -> Option<TokenStream> {
        let index = *self.layout.group_of.get(&local)?;
        let group = &self.layout.groups[index];
        let (outer, mut which, mut sharers) = group.place.filter(|_| group.locals[0] == local)?;

        let (rt, outer) = (&self.words.rt, &self.layout.groups[outer].variable);
        let mut room = quote!(&mut #outer.inner);
        while sharers > 1 {
            let half = sharers / 2;
            if which < half {
                (room, sharers) = (quote!(#rt::first(#room)), half);
            } else {
                (room, which, sharers) = (quote!(#rt::second(#room)), which - half, sharers - half);
            }
        }
        let (variable, name) = (&group.variable, &group.type_name);
        let holes = self.fields(index).into_iter().map(|_| quote!(_));
        Some(quote!(let #variable: &mut #name<#(#holes),*> = #room;))
    }
}
