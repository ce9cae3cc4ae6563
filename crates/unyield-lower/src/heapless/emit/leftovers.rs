//! The proof that a pattern leaves nothing of a temporary that has a destructor.
//!
//! It takes the value apart one level at a time, as the pattern does. Behind a reference each part
//! is a reference too, so it passes.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Pat, parse_quote};

use super::proofs::Prover;
use crate::names::{relocate, same_variable, spelling};
use crate::syntax::is_rest;

const MESSAGE: &str = "this pattern leaves part of a temporary behind, and a heapless generator \
    cannot keep that: bind every part, give the value a `let`, or remove `#[heapless]` (or `+ Clone`)";

/// `subject` is where the value comes from. It is blamed for a pattern that the user did not write.
pub fn check(prover: &mut Prover, value: &Ident, pattern: &Pat, subject: Span) -> TokenStream {
    let is_written = pattern.span().source_text().is_some();
    let place = if is_written { pattern.span() } else { subject };
    match pattern {
        // It takes the whole value, unless it names a constant.
        Pat::Ident(name) if name.by_ref.is_none() => same_variable(&prover.cx.rt, &name.ident, &[]),
        Pat::Reference(_) | Pat::Lit(_) | Pat::Range(_) => TokenStream::new(),
        Pat::Paren(inner) => check(prover, value, &inner.pat, subject),
        Pat::Or(or) => {
            let check_case = |case| check(prover, value, case, subject);
            or.cases.iter().map(check_case).collect()
        }
        // A constant could hold anything. With braces it is an error, or names some variant.
        _ if looks_like_variant(pattern) => {
            let ty = prover.new_type(place);
            let check = quote!(let #pattern {} = #value else { ::core::panic!(#MESSAGE) };);
            let unit = quote!(#ty.is(&mut const { let #value = #pattern; #check #value }););
            prover.assertions.extend(relocate(unit, place));
            let fields = by_fields(prover, value, parse_quote!(#pattern {}), place);
            quote!(#ty.is(&mut #value); #fields)
        }
        Pat::Struct(shape) if shape.rest.is_none() => {
            by_fields(prover, value, pattern.clone(), place)
        }
        Pat::Tuple(syn::PatTuple { elems, .. })
        | Pat::TupleStruct(syn::PatTupleStruct { elems, .. })
        | Pat::Slice(syn::PatSlice { elems, .. })
            if !elems.iter().any(|part| matches!(part, Pat::Rest(_))) =>
        {
            by_fields(prover, value, pattern.clone(), place)
        }
        _ => all_of_it(prover, value, place),
    }
}

fn all_of_it(prover: &mut Prover, value: &Ident, place: Span) -> TokenStream {
    let ty = prover.type_with_no_destructor(place, MESSAGE);
    quote!(#ty.is(&mut #value);)
}

/// Checks each field. A type with its own `Drop` gives up none of them, and so is left whole.
fn by_fields(prover: &mut Prover, value: &Ident, mut shape: Pat, place: Span) -> TokenStream {
    let rt = &prover.cx.rt;
    let ty = prover.type_with_no_destructor(place, MESSAGE);
    let mut checks = quote!(#rt::destructor(&#value).leaves(#ty););
    for field in fields(&mut shape) {
        if !is_rest(field) {
            let part = prover.names.fresh("part", place);
            checks.extend(check(prover, &part, field, place));
            *field = parse_quote!(#part);
        } else if matches!(field, Pat::Ident(rest) if rest.by_ref.is_some()) {
            checks.extend(all_of_it(prover, value, place));
        }
    }
    quote!(if let #shape = #value { #checks })
}

fn fields(shape: &mut Pat) -> Vec<&mut Pat> {
    match shape {
        Pat::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        Pat::TupleStruct(tuple) => tuple.elems.iter_mut().collect(),
        Pat::Slice(slice) => slice.elems.iter_mut().collect(),
        Pat::Struct(shape) => {
            let fields = shape.fields.iter_mut().map(|field| {
                field.colon_token.get_or_insert_default();
                &mut *field.pat
            });
            fields.collect()
        }
        _ => Vec::new(),
    }
}

/// `None` or `Eof`, and not `MAX`. Either answer leads to a proof, so a wrong one is only refused.
fn looks_like_variant(pattern: &Pat) -> bool {
    let Pat::Path(unit) = pattern else {
        return false;
    };
    let name = spelling(&unit.path.segments[unit.path.segments.len() - 1].ident);
    name.len() == 1 || name.contains(char::is_lowercase)
}
