//! Has rustc confirm that each name means what the macro has taken it to mean.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::context::Context;
use crate::body::{Local, Node, expressions};
use crate::heapless::plain::is_primitive;
use crate::names::same_variable;
use crate::syntax::macros::{self, Arguments, Kind};

pub fn all(cx: &Context) -> TokenStream {
    let mut macros = MacroProofs::default();
    macros.visit_block(&cx.plan.function.body);
    let (rt, macros, variables) = (&cx.rt, macros.0.values(), variables(cx));
    let written = cx.plan.body.locals.iter().filter_map(Local::written_type);
    let primitives = written.filter(|ty| is_primitive(ty));
    quote!(#(#macros)* #(#rt::number::<#primitives>;)* #variables)
}

fn variables(cx: &Context) -> TokenStream {
    let body = &cx.plan.body;
    let mut mentions = vec![Vec::new(); body.locals.len()];
    for expr in expressions(&body.root) {
        if let Some(&local) = body.mentions.get(&expr.id()) {
            mentions[local].extend(cx.name_at(expr));
        }
    }
    let proofs = cx.locals.iter().zip(mentions);
    let proofs = proofs.map(|(local, mentions)| same_variable(&cx.rt, &local.name, &mentions));
    proofs.collect()
}

/// The proofs about macros, by their text, so that each is written once.
#[derive(Default)]
struct MacroProofs(BTreeMap<String, TokenStream>);

impl Visit<'_> for MacroProofs {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let (kind, mut proof) = (macros::kind(call), macros::proof_of_origin(call));
        // Before 2021 their message may be no format string, and this iterator gives references.
        if let Kind::Panic | Kind::Assert = kind {
            proof.extend(quote_spanned! {call.path.span()=> {
                struct UseEdition2021;
                for item in [UseEdition2021].into_iter() { let _: UseEdition2021 = item; }
            };});
        }
        self.0.entry(proof.to_string()).or_insert(proof);
        if let (Kind::Matches, Some(choice)) = (kind, macros::matches_as_match(call)) {
            self.visit_expr(&choice);
        } else if kind != Kind::Inert {
            for argument in Arguments::of(call).listed {
                self.visit_expr(&argument.value);
            }
        }
    }
}
