//! Has rustc confirm what the machine relies on.
//!
//! The proofs are another copy of the body, which follows a `loop {}`. So rustc infers its types,
//! and neither checks its borrows nor runs it. Each type that matters is caught in a `Type`, and an
//! assertion outside the copy asks whether that has a destructor.
//!
//! ```text
//! yield lock().len();   →   let receiver = lock();
//!                           let call = || receiver.len();    // owns `receiver` if `len` consumes it
//!                           receiver_type.is(&mut receiver);
//!                           call_type.is(&mut call);
//! ```
//!
//! rustc evaluates such an assertion when it generates code, so `cargo check` does not report it.

use std::collections::BTreeSet;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::context::{Context, LocalNames, for_types_only};
use super::{exits, leftovers, locals, name_proofs, storage, straight};
use crate::body::print::{self, Printer};
use crate::body::{Id, Node, Usage, operands, place_of, place_root};
use crate::heapless::graph::ENTRY;
use crate::heapless::obligations::{Obligation, Obligations};
use crate::names::{Names, generated_at, located, relocate};

const TEMPORARY: &str = "a heapless generator cannot keep this temporary until the machine is \
    resumed: give it a `let` of its own, or remove `#[heapless]` (or `+ Clone`)";

/// A debug build has several copies of a machine on the stack.
const TOO_LARGE: &str = "a heapless generator lives on the stack, and this one needs over 64 KiB: \
    box its large locals, or remove `#[heapless]` (or `+ Clone`)";

pub fn all(cx: &Context, obligations: &Obligations) -> TokenStream {
    let (rt, state, slots, sink, exit) = (&cx.rt, &cx.state, &cx.slots, &cx.sink, &cx.exit);
    let stored = cx.plan.saving.kept_locals(&cx.plan.graph, ENTRY);
    let tied = Vec::from_iter((0..cx.locals.len()).filter(|&local| cx.plan.saving.is_saved(local)));
    let mut prover = Prover {
        cx,
        obligations,
        names: cx.names.clone(),
        types: Vec::from_iter(tied.iter().map(|&local| cx.locals[local].ty.clone())),
        assertions: TokenStream::new(),
    };
    let parameters = straight::parameters(cx);
    let ties = stored.iter().map(|&local| cx.tie(local, cx.name(local)));
    let written = exits::body(cx, prover.expr(&cx.plan.body.root));
    let untouched = straight::untouched(cx);
    let place = cx.plan.function.signature.ident.span();
    let fits = quote!(::core::mem::size_of::<A>() + ::core::mem::size_of::<B>() <= 64 << 10);
    let [state_type, slots_type] = prover.assert(place, TOO_LARGE, fits);
    let start = storage::state_pattern(cx, ENTRY);
    let names = name_proofs::all(cx);
    let copy = for_types_only(quote! {
        #state_type.is(&mut #state);
        #slots_type.is(&mut *#slots);
        let #start = #state else { loop {} };
        let #sink = |item| { #exit.suspend(item, loop {}); };
        #parameters #(#ties)* #written #untouched #names
    });

    let (types, assertions, quiet) = (prover.types, prover.assertions, cx.quiet());
    // If the arms knew a type sooner than the written body does, they might choose another impl.
    let renewed = tied.iter().skip(stored.len()).map(|&local| {
        let LocalNames { ty, proved, .. } = &cx.locals[local];
        let renew = quote!(let (#proved, #ty) = (#ty, &#ty.at_last(0)););
        relocate(renew, cx.name(local).span())
    });
    quote! {
        #(#quiet let #types = &#rt::unknown();)*
        #quiet let () = { #copy if false { #assertions } };
        #(#quiet #renewed)*
    }
}

pub struct Prover<'a> {
    pub cx: &'a Context<'a>,
    obligations: &'a Obligations,
    pub names: Names,
    types: Vec<Ident>,
    pub assertions: TokenStream,
}

impl Prover<'_> {
    pub fn new_type(&mut self, place: Span) -> Ident {
        let ty = self.names.fresh("type_of", place);
        self.types.push(ty.clone());
        ty
    }

    /// A new `Type`, which fails with `message` at `place` if it has a destructor.
    pub fn type_with_no_destructor(&mut self, place: Span, message: &str) -> Ident {
        let [ty] = self.assert(place, message, quote!(!::core::mem::needs_drop::<A>()));
        ty
    }

    /// New `Type`s, which `test` calls `A` and `B`. If it is false, `text` is the error.
    fn assert<const N: usize>(&mut self, place: Span, text: &str, test: TokenStream) -> [Ident; N] {
        let types = [(); N].map(|()| self.new_type(place));
        let rt = &self.cx.rt;
        let generics = &[quote!(A), quote!(B)][..N];
        // A function of its own for each, so that the error points at the user's token.
        let assertion = quote!({
            fn confirm<#(#generics),*>(#(_: &#rt::Type<#generics>),*) {
                const { ::core::assert!(#test, #text) }
            }
            confirm(#(#types),*);
        });
        self.assertions.extend(relocate(assertion, place));
        types
    }

    /// A closure that runs `code`. It captures no local by value but `subject`, if that is one.
    fn closure(&self, expr: &Expr, subject: &Expr, code: TokenStream) -> TokenStream {
        let Context { plan, rt, .. } = self.cx;
        let mentions = plan.body.mentions_in(expr).into_iter();
        let mut others: BTreeSet<_> = mentions.map(|(_, local)| local).collect();
        others.retain(|&local| Some(local) != plan.body.local(place_root(subject)));
        let names = others.iter().map(|&local| self.cx.name(local));
        quote!(|| { loop {} #(let mut #names = #rt::like(&#names);)* #code })
    }

    /// A closure that runs `code`, and must only borrow `subject`.
    fn only_borrowing(&self, expr: &Expr, subject: &Expr, code: TokenStream) -> TokenStream {
        let Context { rt, value, .. } = self.cx;
        let closure = self.closure(expr, subject, code);
        let check = relocate(quote!(#rt::only_borrows(&#value);), subject.span());
        quote!({ let mut #value = #closure; #check #value })
    }

    /// The method call `expr`, in a closure that must own the receiver if that has a destructor.
    fn consuming(&mut self, expr: &Expr) -> TokenStream {
        let subject = operands(&self.cx.plan.body, expr, Usage::Value)[0].0;
        let [receiver, call] =
            ["receiver", "call"].map(|wish| self.names.fresh(wish, place_of(expr)));
        let mut parts = print::parts(self, expr);
        let value = mem::replace(&mut parts[0], quote!(#receiver));
        let (ty, code) = (self.new_type(place_of(expr)), print::fill(expr, parts));
        let closure = self.closure(expr, subject, of_type(&ty, &code, place_of(expr)));
        let condition = quote!(!::core::mem::needs_drop::<A>() || ::core::mem::needs_drop::<B>());
        let [receiver_type, call_type] = self.assert(place_of(subject), TEMPORARY, condition);
        let statements = quote! {
            let mut #receiver = #value;
            #receiver_type.is(&mut #receiver);
            let mut #call = #closure;
            #call_type.is(&mut #call);
        };
        expecting(&ty, quote!(#statements #call()))
    }

    /// `code`, which is `expr`, with the proof of an obligation about its value.
    fn prove(&mut self, expr: &Expr, code: TokenStream, obligation: &Obligation) -> TokenStream {
        let (value, place) = (&self.cx.value, place_of(expr));
        let rt = located(&self.cx.rt, place);
        let checks = match obligation {
            Obligation::ReceiverConsumed => return code,
            Obligation::OperandStays(index) => {
                let (subject, _) = operands(&self.cx.plan.body, expr, Usage::Value)[*index];
                let ty = self.new_type(place);
                let closure = self.only_borrowing(expr, subject, of_type(&ty, &code, place));
                return expecting(&ty, quote!((#closure)()));
            }
            Obligation::ValueStays => {
                let closure = self.only_borrowing(expr, expr, code.clone());
                // A block alone would be coerced to a type that rustc only hopes for.
                return quote!(({ #closure; #code },).0);
            }
            Obligation::Number => return quote_spanned!(generated_at(place)=> #rt::number(#code)),
            Obligation::NoDestructor => {
                let ty = self.type_with_no_destructor(place, TEMPORARY);
                return of_type(&ty, &code, place);
            }
            Obligation::SubjectStays(patterns) => {
                let test = quote!(match #code { #(#patterns => {})* _ => {} });
                let closure = self.only_borrowing(expr, expr, test);
                // The subject stays a place, whose type may have no size.
                return quote!((*{ #closure; &mut #code }));
            }
            Obligation::NothingLeft(patterns) => {
                let check = |pattern| leftovers::check(self, value, pattern, place);
                patterns.iter().map(check).collect()
            }
            Obligation::NothingLeftOfItems(pattern) => {
                let checks = leftovers::check(self, value, pattern, place);
                quote!(for #value in #value { #checks })
            }
        };
        quote!(({ let #value = #code; #checks #value }))
    }

    fn without_obligations(&mut self, expr: &Expr) -> TokenStream {
        let Some(&iterator) = self.cx.plan.body.iterators.get(&expr.id()) else {
            return straight::expr(self.cx, self, expr);
        };
        let mut parts = print::parts(self, expr);
        let name = self.cx.name(iterator);
        let tie = self.cx.tie(iterator, name);
        let declaration = locals::iterator(name, &parts[0], expr);
        parts[0] = quote!(({ #declaration #tie #name }));
        print::fill(expr, parts)
    }
}

/// `code`, with its type caught in `ty`. rustc refuses that if it only hoped for another type.
fn of_type(ty: &Ident, code: &TokenStream, place: Span) -> TokenStream {
    let ty = located(ty, place);
    quote_spanned!(generated_at(place)=> #ty.of(#code))
}

/// `code`, once `ty` has become the type that rustc expects of it. A closure would hide that.
fn expecting(ty: &Ident, code: TokenStream) -> TokenStream {
    quote!((if false { #ty.of(::core::option::Option::None.unwrap()) } else { #code }))
}

impl Printer for Prover<'_> {
    fn expr(&mut self, expr: &Expr) -> TokenStream {
        let obligations = self.obligations.get(&expr.id()).into_iter().flatten();
        let is_consuming = |one| matches!(one, &Obligation::ReceiverConsumed);
        let code = match obligations.clone().any(is_consuming) {
            true => self.consuming(expr),
            false => self.without_obligations(expr),
        };
        obligations.fold(code, |code, obligation| self.prove(expr, code, obligation))
    }

    fn after_pattern(&mut self, id: Id) -> TokenStream {
        let tie = |&local: &usize| self.cx.tie(local, self.cx.name(local));
        self.cx.plan.body.bound(id).iter().filter_map(tie).collect()
    }
}
