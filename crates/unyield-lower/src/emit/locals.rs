//! The statements that open a scope: where it begins, and again in each arm that begins inside it.
//!
//! ```text
//! let line = read();   →   let line = read();
//!                          let line_slot = &mut *scopes.open(&mut slots.line);
//!                          let line = line_slot.fill(line);
//!
//! and on resuming          let line_slot = &mut *scopes.open(&mut slots.line);
//!                          let line = line_slot.get();
//! ```

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::Plan;
use crate::graph::{LocalId, NodeId, Usage};
use crate::names::relocate;
use crate::saving::{Action, Home};
use crate::states::StateId;

impl Plan {
    /// What follows a pattern that has bound these locals.
    pub fn settle(&self, locals: Range<LocalId>) -> TokenStream {
        let mut code = TokenStream::new();
        for id in locals {
            let (local, value) = (&self.graph.locals[id], &self.local_names[id].value);
            let has_value = self.saving.locals[id].is_held(local.ready);
            code.extend(self.check_shape(id));
            if self.has_slot(id) {
                code.extend(relocate(self.fill_slot(id, has_value), local.name.span()));
            } else if has_value && !local.is_plain() && self.is_bound_after_slot(id) {
                // It has to stay younger than the guard just made.
                code.extend(quote!(let mut #value = #value;));
            }
        }
        code
    }

    fn is_bound_after_slot(&self, id: LocalId) -> bool {
        let ready = self.graph.locals[id].ready;
        (0..id).any(|older| self.graph.locals[older].ready == ready && self.has_slot(older))
    }

    fn fill_slot(&self, id: LocalId, has_value: bool) -> TokenStream {
        let (local, names) = (&self.graph.locals[id], &self.local_names[id]);
        let (rt, scopes, value, slot) = (
            &self.words.rt,
            &self.words.scopes,
            &names.value,
            &names.slot,
        );
        let mutability = self.mutability(id);
        let arm = self.states.arm_of(local.scope.start);

        let mut code = self.enter_group(id).unwrap_or_default();
        let field = self.slot_field(id);
        code.extend(match self.saving.locals[id].home {
            Home::SlotIfDropped if local.hints.borrows_a_local => {
                quote!(let #slot = &mut *#rt::borrower_fate(&#value).open(&#scopes, &mut #field);)
            }
            Home::SlotIfDropped => {
                quote!(let #slot = &mut *#rt::fate(&#value).open(&#scopes, &mut #field);)
            }
            _ => self.open_slot(id),
        });
        code.extend(self.declare_released(id, arm));
        code.extend(match has_value {
            true => quote!(let #mutability #value = #slot.fill(#value);),
            false => self.declare_empty(id, arm),
        });
        code
    }

    fn open_slot(&self, id: LocalId) -> TokenStream {
        let (local, slot) = (&self.graph.locals[id], &self.local_names[id].slot);
        let (rt, scopes, field) = (&self.words.rt, &self.words.scopes, self.slot_field(id));
        // Without a value, only the written type can make an assignment coerce.
        let is_deferred = local.assignments.first() != Some(&local.scope.start);
        let ty = local.written_type.iter().filter(|_| is_deferred);
        quote!(let #slot #(: &mut #rt::Slot<#ty>)* = &mut *#scopes.open(&mut #field);)
    }

    /// `let x;`. rustc could infer no type for it in an arm that never assigns it.
    pub fn declare_empty(&self, id: LocalId, arm: Option<StateId>) -> TokenStream {
        let (local, value) = (&self.graph.locals[id], &self.local_names[id].value);
        let ty = local.written_type.iter().filter(|_| !self.has_slot(id));
        match self.is_assigned_in(id, arm) {
            true => quote!(let mut #value #(: #ty)*;),
            false => quote!(),
        }
    }

    fn is_assigned_in(&self, id: LocalId, arm: Option<StateId>) -> bool {
        let local = &self.graph.locals[id];
        local
            .assignments
            .iter()
            .any(|&node| node != local.scope.start && self.states.arm_of(node) == arm)
    }

    fn declare_released(&self, id: LocalId, arm: Option<StateId>) -> Option<TokenStream> {
        let mut uses = self.graph.locals[id]
            .uses
            .iter()
            .filter(|&&node| self.states.arm_of(node) == arm);
        let released = uses.find_map(|&node| self.released_by(node))?;
        Some(quote!(let mut #released;))
    }

    /// Brings a local back into scope, for the arm that begins at `stop`.
    pub fn restore(&self, id: LocalId, stop: NodeId) -> TokenStream {
        let (local, facts) = (&self.graph.locals[id], &self.saving.locals[id]);
        let (value, slot, arm) = (
            &self.local_names[id].value,
            &self.local_names[id].slot,
            Some(stop),
        );
        if !self.has_slot(id) {
            return match self.is_carried(id, stop) {
                true if local.is_plain() => quote!(),
                true => quote!(let mut #value = #value;),
                false => self.declare_empty(id, arm),
            };
        }

        let mut code = self.enter_group(id).unwrap_or_default();
        let is_pinned = self.is_pinned_at(id, stop);
        let is_used = local
            .uses
            .iter()
            .any(|&node| self.states.arm_of(node) == arm);
        if facts.is_held(stop) || is_pinned || is_used || self.is_assigned_in(id, arm) {
            code.extend(self.open_slot(id));
            code.extend(self.declare_released(id, arm));
            code.extend(match is_pinned || is_used && facts.is_needed(stop) {
                true => {
                    let mutability = self.mutability(id);
                    quote!(let #mutability #value = #slot.get();)
                }
                false => self.declare_empty(id, arm),
            });
        }
        relocate(code, local.name.span())
    }

    /// `mut`, if the variable that the machine binds for a local needs it.
    pub fn mutability(&self, id: LocalId) -> Option<TokenStream> {
        let local = &self.graph.locals[id];
        let is_reassigned = local
            .assignments
            .iter()
            .any(|&node| node != local.scope.start);
        (is_reassigned || local.is_mutable && !self.has_slot(id)).then(|| quote!(mut))
    }

    pub fn is_pinned_at(&self, id: LocalId, node: NodeId) -> bool {
        self.graph
            .tries
            .iter()
            .any(|it| it.body.contains(&node) && it.pinned.contains(&id))
    }

    /// Makes the guard that runs a `finally` block, and lends its locals on to the `try`.
    pub fn guard(&self, index: usize, block: &TokenStream) -> TokenStream {
        let (scopes, guard) = (&self.words.scopes, &self.words.finally);
        let (mut lent, mut for_block, mut for_body) = (Vec::new(), Vec::new(), Vec::new());
        for (position, &id) in self.graph.tries[index].pinned.iter().enumerate() {
            let (value, slot) = (&self.local_names[id].value, &self.local_names[id].slot);
            let position = Index::from(position);
            if self.needs_slot_in_finally(index, id) {
                lent.push(quote!(&mut *#slot));
                for_block
                    .push(quote!(let #slot = &mut *#guard.#position; let #value = #slot.get();));
                for_body.push(quote!(let #value = #guard.locals.#position.get();));
            } else {
                lent.push(quote!(&mut *#value));
                for_block.push(quote!(let #value = &mut *#guard.#position;));
                for_body.push(quote!(let #value = &mut *#guard.locals.#position;));
            }
        }
        quote! {
            let mut #guard = #scopes.finally((#(#lent,)*), |#guard| { #(#for_block)* #block });
            #(#for_body)*
        }
    }

    fn needs_slot_in_finally(&self, index: usize, id: LocalId) -> bool {
        let this = &self.graph.tries[index];
        let is_pinned_outside = self.graph.tries[..index]
            .iter()
            .any(|outer| outer.body.contains(&this.body.start) && outer.pinned.contains(&id));
        let mut uses = self.graph.locals[id]
            .uses
            .iter()
            .filter(|node| this.finally.contains(node));
        !is_pinned_outside
            && (self.is_read_through_slot(id)
                || uses.any(|&node| self.action(node) == Action::Take))
    }

    /// Whether a pattern may take the local out of its slot. If that pattern does not match, a
    /// borrow made beforehand is no good afterwards, so every use goes through the slot.
    pub fn is_read_through_slot(&self, id: LocalId) -> bool {
        let mut uses = self.graph.locals[id].uses.iter();
        uses.any(|&node| {
            matches!(self.usage(node), Some(Usage::TakeApart { .. }))
                && self.action(node) == Action::Take
        })
    }
}
