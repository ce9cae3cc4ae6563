//! `#[pinned]`: rustc does the lowering, so the body may be any Rust.
//!
//! ```text
//! #[pinned]
//! fn letters(line: String) -> impl Iterator<Item = char> {
//!     for letter in line.chars() { yield letter; }
//! }
//!
//! fn letters(line: String) -> impl Iterator<Item = char> {
//!     let [outbox, inbox] = rt::pinned::mailbox(Rc::new(Cell::new(None)), …);
//!     inbox.drive(Box::pin(async move {
//!         let line = line;
//!         for letter in line.chars() { outbox.send(letter).await; }
//!     }))
//! }
//! ```
//!
//! `suspend` rewrites `yield`, and `finally` rewrites `try`. All else is passed on as written.

mod arguments;
mod finally;
mod signature;
mod suspend;
mod walk;

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{AttrStyle, Attribute, Error, ItemFn, Result};

use self::signature::Returned;
use crate::names::{Names, generated_at, surround};
use crate::syntax;

/// Whether `function` has the attribute `#[pinned]`.
pub fn is_wanted(function: &TokenStream) -> bool {
    let attributes = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    let attributes = attributes.parse2(function.clone()).unwrap_or_default();
    attributes.iter().any(|it| it.path().is_ident("pinned"))
}

pub fn function(tokens: TokenStream, runtime: &TokenStream) -> Result<TokenStream> {
    syntax::check_depth(tokens.clone())?;
    let mut names = Names::avoiding(tokens.clone());
    let tokens = syntax::finally::disguise(syntax::groups::make_visible(tokens))?;
    let mut function: ItemFn = syn::parse2(tokens)?;
    take_attribute(&mut function.attrs, "pinned")?;
    let is_fallible = take_attribute(&mut function.attrs, "fallible")?;
    let returned = Returned::of(&function.sig)?;

    let [rt, heap, outbox, inbox, tail] = ["rt", "heap", "outbox", "inbox", "tail"]
        .map(|wish| names.fresh(wish, function.sig.output.span()));
    let mut body = *function.block;
    suspend::rewrite(&mut body, &rt, &outbox, is_fallible)?;
    finally::rewrite(&mut body, &function.sig, &rt, &mut names);
    let parameters = signature::move_parameters(&mut function.sig, &mut names);

    // The first `return` settles the block's type, which every `?` and later `return` relies on.
    let braces = body.brace_token.span.join();
    let statements = match is_fallible {
        true => quote_spanned! {generated_at(function.sig.output.span())=>
            if false { return #rt::pinned::success(&#outbox); }
            let #tail = #body;
            #[allow(unreachable_code)]
            return #rt::pinned::Tail::or(#tail, #rt::pinned::success(&#outbox));
        },
        false => quote_spanned! {generated_at(braces)=>
            if false { return; }
            let () = #body;
        },
    };
    let block = braced(quote!(#parameters #statements), braces);
    let mut iterator = quote_spanned! {generated_at(function.sig.ident.span())=>
        #inbox.drive(#heap::boxed::Box::pin(async move #block))
    };
    if returned.is_boxed {
        iterator = quote!(#heap::boxed::Box::new(#iterator));
    }

    let (outer, inner): (Vec<_>, Vec<_>) =
        (function.attrs.iter()).partition(|it| matches!(it.style, AttrStyle::Outer));
    let (library, mailbox) = mailbox(&returned, &heap);
    let block = quote! {
        #(#inner)*
        extern crate #library as #heap;
        use #runtime::internal as #rt;
        let [#outbox, #inbox] = #rt::pinned::mailbox(#mailbox);
        #iterator
    };
    let (vis, signature, block) = (&function.vis, &function.sig, braced(block, braces));
    // These lints are about tasks that block each other, and the user wrote no `await`.
    let allow = quote!(#[allow(clippy::await_holding_lock, clippy::await_holding_refcell_ref)]);
    Ok(quote!(#(#outer)* #allow #vis #signature #block))
}

/// The crate that the mailbox needs, and its arguments. Only an iterator that may cross threads
/// pays for a lock, which `alloc` does not have.
fn mailbox(returned: &Returned, heap: &Ident) -> (TokenStream, TokenStream) {
    let item = &returned.item;
    let empty = quote!(::core::option::Option::None::<#item>);
    let (cell, new) = ["cell", "new"]
        .map(|name| Ident::new(name, Span::mixed_site()))
        .into();
    if returned.crosses_threads {
        let arguments = quote! {
            #heap::sync::Arc::new(#heap::sync::Mutex::new(#empty)),
            |#cell, #new| #heap::mem::replace(&mut *#cell.lock().unwrap(), #new)
        };
        return (quote!(std), arguments);
    }
    let arguments = quote! {
        #heap::rc::Rc::new(::core::cell::Cell::new(#empty)),
        |#cell, #new| #cell.replace(#new)
    };
    (quote!(alloc), arguments)
}

/// Coverage counts the lines of a block only if its braces are the user's own.
fn braced(statements: TokenStream, braces: Span) -> TokenStream {
    surround(Delimiter::Brace, &statements, braces)
}

/// Removes `#[name]`, and tells whether it was there.
fn take_attribute(attributes: &mut Vec<Attribute>, name: &str) -> Result<bool> {
    let taken: Vec<_> = (attributes.extract_if(.., |it| it.path().is_ident(name))).collect();
    match taken.iter().find(|it| it.meta.require_path_only().is_err()) {
        Some(wrong) => Err(Error::new_spanned(
            wrong.meta.to_token_stream(),
            format!("`#[{name}]` takes no arguments"),
        )),
        None => Ok(!taken.is_empty()),
    }
}
