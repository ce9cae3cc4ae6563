//! The default lowering: rustc makes the machine, so the body may be any Rust.
//!
//! ```text
//! fn letters(line: String) -> impl Iterator<Item = char> {
//!     for letter in line.chars() { yield letter; }
//! }
//!
//! fn letters(line: String) -> impl Iterator<Item = char> {
//!     let outbox = unsafe { Outbox::<char>::new() };
//!     outbox.drive(Box::pin(async move {
//!         outbox.open().await;
//!         let line = line;
//!         for letter in line.chars() { outbox.send(Item { item: letter }).await; }
//!     }))
//! }
//! ```
//!
//! `suspend` rewrites `yield` and `?`, and `finally` rewrites `try`. All else is passed on as written.

mod finally;
mod shares;
mod suspend;
mod uses;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::names::{Runtime, bind_tail, generated_at, in_braces_of};
use crate::syntax::{Function, Parameter, as_variable};

pub fn lower(mut function: Function, runtime: &Runtime) -> TokenStream {
    let place = function.signature.output.span();
    let rt = runtime.at(place);
    let item = function.returned.item(runtime);
    let [outbox, pin, tail] =
        ["outbox", "pin", "tail"].map(|wish| function.names.fresh(wish, place));

    function.body = suspend::rewrite(&function, runtime, &outbox);
    let braces = function.body.brace_token.span.join();
    let body = finally::rewrite(&function, runtime);

    // The first `return` settles the block's type, which every `?` and later `return` relies on.
    let success = quote_spanned!(generated_at(place)=> <#item as #rt::Fails>::SUCCESS);
    let first = function.is_fallible.then_some(&success);
    let settle = quote_spanned!(generated_at(place)=> if false { return #first; });
    let bound = bind_tail(&tail, &body);
    let statements = match function.is_fallible {
        true => quote_spanned! {generated_at(place)=>
            #bound
            #[allow(unreachable_code)]
            return #rt::Tail::or(#tail, #success);
        },
        false => quote_spanned!(generated_at(braces)=> let (): () = #body;),
    };
    let parameters = function.parameters.iter().map(bind);
    let span = generated_at(function.signature.ident.span());
    let open = quote_spanned!(span=> #outbox.open().await;);
    let block = quote!(#open #(#parameters)* #settle #statements);
    let block = in_braces_of(&function.body, &block);
    let mut iterator = quote_spanned! {span=>
        #outbox.drive(#pin(#[cfg_attr(not(debug_assertions), inline(always))] async move #block))
    };
    let mut sent = quote!(#item);
    if function.returned.is_debug {
        iterator = quote!(#rt::NamingStates { state: "Start", items: #iterator });
        sent = quote!(#rt::Named<#item>);
    }

    // The crate is named in a block of its own, where it hides nothing from the user's code.
    let statements = quote_spanned! {span=>
        let #pin = { extern crate alloc; alloc::boxed::Box::pin };
        let #outbox = unsafe { #rt::Outbox::<#sent>::new() };
    };
    function.returning(statements, iterator)
}

/// Binds a parameter in the body. An `async fn` does the same, so that the body owns even an
/// argument that it never uses, and drops them all in a function's order.
fn bind(parameter: &Parameter) -> TokenStream {
    let (attrs, name, pattern) = (&parameter.attrs, &parameter.name, &parameter.pattern);
    let span = generated_at(Span::call_site());
    if name == "self" {
        quote_spanned!(span=> let _ = &#name;)
    } else if as_variable(pattern).is_some() {
        quote_spanned!(span=> #(#attrs)* let #pattern = #name;)
    } else {
        quote_spanned! {span=>
            #(#attrs)* let mut #name = #name;
            #(#attrs)* let #pattern = #name;
        }
    }
}
