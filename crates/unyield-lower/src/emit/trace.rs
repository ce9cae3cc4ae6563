//! For [`Purpose::Trace`]: calls of the macros through which the book's recorder watches a machine.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::{Plan, Purpose};
use crate::graph::{Event, LocalId, NodeId, Position};
use crate::names::spelling;

impl Plan {
    pub fn traced(&self, iterator: TokenStream) -> TokenStream {
        match self.purpose {
            Purpose::Trace => quote!(crate::recorded!(#iterator)),
            Purpose::Build | Purpose::Read => iterator,
        }
    }

    pub fn report_creation(&self) -> Option<TokenStream> {
        let line = (self.purpose == Purpose::Trace).then(|| line_of(self.span))?;
        let fields = self.parameters.iter().map(|parameter| {
            let (label, value) = (spelling(&parameter.outer), &parameter.outer);
            quote!(#label => &#value)
        });
        Some(quote!(crate::created!(#line #(, #fields)*);))
    }

    pub fn report_suspension(&self, stop: NodeId) -> Option<TokenStream> {
        let (Purpose::Trace, Event::Yield(span) | Event::Fail(span)) =
            (self.purpose, &self.graph.nodes[stop].event)
        else {
            return None;
        };
        let (state, line) = (self.state_name(stop).to_string(), line_of(*span));
        let fields = (0..self.graph.locals.len()).filter_map(|local| {
            let (label, value) = (self.label(local), self.saved_value(local, stop, *span)?);
            Some(quote!(#label => #value))
        });
        Some(quote!(crate::suspended!(#state, #line #(, #fields)*);))
    }

    /// Code for an `Option` of a borrow of the local, unless it is sure not to be saved.
    fn saved_value(&self, local: LocalId, stop: NodeId, at: Span) -> Option<TokenStream> {
        let facts = &self.saving.locals[local];
        let borrow = |position| {
            let place = self.place_of(local, position, at);
            quote!(::core::option::Option::Some(&#place))
        };
        if self.is_pinned_at(local, stop) {
            Some(borrow(Position::Pinned))
        } else if facts.is_needed(stop) || self.is_carried(local, stop) {
            Some(borrow(Position::Ordinary))
        } else if self.has_slot(local) && facts.is_held(stop) {
            let slot = &self.local_names[local].slot;
            Some(quote!(#slot.awaiting_drop()))
        } else {
            None
        }
    }

    /// What a reader calls a local.
    pub fn label(&self, local: LocalId) -> String {
        match self.parameters.get(local) {
            Some(parameter) => spelling(&parameter.outer),
            None => spelling(&self.graph.locals[local].name),
        }
    }
}

#[cfg(feature = "view")]
fn line_of(span: Span) -> usize {
    span.start().line
}

#[cfg(not(feature = "view"))]
fn line_of(_: Span) -> usize {
    unreachable!("only `view` asks for a trace")
}
