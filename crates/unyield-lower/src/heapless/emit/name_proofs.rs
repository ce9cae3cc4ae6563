//! Has rustc confirm that each name means what the macro has taken it to mean.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use syn::visit::{self, Visit};

use super::context::Context;
use crate::body::tree::{Node, expressions};
use crate::heapless::plain::is_primitive;
use crate::names::relocate;
use crate::syntax::macros::{self, Arguments};
use crate::syntax::patterns::is_binding;

pub fn all(cx: &Context) -> TokenStream {
    let mut found = Found::default();
    found.visit_block(&cx.plan.function.body);
    // Only an item can be imported.
    let import = |name: &Ident| quote_spanned!(name.span()=> { use #name as _; });
    let items = found.items_in_patterns.iter().map(import);
    let macros = found.macros.values();
    let locals = cx.plan.body.locals.iter();
    let written = locals.flat_map(|local| &local.written_type);
    let primitives = written.filter(|ty| is_primitive(ty));
    let rt = &cx.rt;
    let variables = variables(cx);
    quote!(#(#items)* #(#macros)* #(#rt::is_plain::<#primitives>();)* #variables)
}

/// Names are matched by spelling, but hygiene can make two variables of one spelling. So each
/// mention is declared, and then the local, which must shadow them all. That also fails if the
/// name of the local is that of a constant.
fn variables(cx: &Context) -> TokenStream {
    let rt = &cx.rt;
    let body = &cx.plan.body;
    let mut mentions = vec![Vec::new(); body.locals.len()];
    for expr in expressions(&body.root) {
        if let Some(&local) = body.mentions.get(&expr.id()) {
            mentions[local].extend(cx.name_at(expr));
        }
    }
    let proofs = cx.locals.iter().zip(mentions).map(|(local, mentions)| {
        let name = &local.name;
        let check = |name: &Ident| relocate(quote!(#rt::same_variable(&#name);), name.span());
        let checks = mentions.iter().map(check);
        quote!({ #(let #mentions = #rt::OtherVariable;)* let mut #name = (); #(#checks)* })
    });
    proofs.collect()
}

#[derive(Default)]
struct Found {
    /// The capitalised names, which are taken not to bind.
    items_in_patterns: Vec<Ident>,
    /// The proof for each, by its path.
    macros: BTreeMap<String, TokenStream>,
}

impl Visit<'_> for Found {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        if !is_binding(pattern) && pattern.ident != "None" {
            self.items_in_patterns.push(pattern.ident.clone());
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let path = call.path.to_token_stream().to_string();
        let proof = macros::proof_of_origin(call);
        self.macros.entry(path).or_insert(proof);
        if macros::kind(call) != macros::Kind::Inert {
            for argument in Arguments::of(call).listed {
                self.visit_expr(&argument.value);
            }
        }
    }
}
