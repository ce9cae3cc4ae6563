//! Has rustc confirm that each name means what the macro has taken it to mean.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::Visit;

use super::context::Context;
use crate::body::{Node, expressions};
use crate::heapless::plain::is_primitive;
use crate::names::same_variable;
use crate::syntax::macros::{self, Arguments};

pub fn all(cx: &Context) -> TokenStream {
    let mut macros = MacroProofs::default();
    macros.visit_block(&cx.plan.function.body);
    let macros = macros.0.values();
    let locals = cx.plan.body.locals.iter();
    let written = locals.filter_map(|local| local.written_type());
    let primitives = written.filter(|ty| is_primitive(ty));
    let rt = &cx.rt;
    let variables = variables(cx);
    quote!( #(#macros)* #(#rt::is_plain::<#primitives>();)* #variables)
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

/// The proof for each macro, by its path.
#[derive(Default)]
struct MacroProofs(BTreeMap<String, TokenStream>);

impl Visit<'_> for MacroProofs {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let path = call.path.to_token_stream().to_string();
        self.0.entry(path).or_insert(macros::proof_of_origin(call));
        if macros::kind(call) != macros::Kind::Inert {
            for argument in Arguments::of(call).listed {
                self.visit_expr(&argument.value);
            }
        }
    }
}
