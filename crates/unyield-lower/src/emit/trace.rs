//! For [`Purpose::Trace`]: calls of the macros through which the book's recorder watches a machine.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::{Plan, Purpose};
use crate::graph::{Event, NodeId, Position};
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
        let needed = (0..self.graph.locals.len()).filter(|&local| {
            self.saving.locals[local].is_needed(stop) || self.is_pinned_at(local, stop)
        });
        let fields = needed.map(|local| {
            let position = if self.is_pinned_at(local, stop) {
                Position::Pinned
            } else {
                Position::Ordinary
            };
            let (label, place) = (self.label(local), self.place_of(local, position, *span));
            quote!(#label => &#place)
        });
        Some(quote!(crate::suspended!(#state, #line #(, #fields)*);))
    }

    /// What a reader calls a local.
    pub fn label(&self, local: usize) -> String {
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
