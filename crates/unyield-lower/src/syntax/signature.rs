//! A generator's signature.

use std::mem;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Error, FnArg, GenericArgument, ItemFn, Pat, PathArguments, ReceiverKind, Result,
    ReturnType, Signature, Token, Type, TypeParamBound, parse_quote, parse_quote_spanned,
};

use super::patterns::as_variable;
use crate::names::{Names, Runtime, find_word, generated_at};

/// What the return type asks for.
#[derive(Clone)]
pub struct Returned {
    ty: Type,
    /// The `T` of `Iterator<Item = T>`, if the type shows it.
    item: Option<Type>,
    /// The `impl` of `Item = impl Trait`.
    pub hidden_item: Option<TokenTree>,
    /// It is not `impl …`, so it must be a `Box<dyn …>` under some name.
    is_boxed: bool,
    pub is_clone: bool,
    pub is_debug: bool,
}

type Bounds = Punctuated<TypeParamBound, Token![+]>;

impl Returned {
    pub fn of(signature: &Signature) -> Result<Self> {
        if let Some(keyword) = &signature.asyncness {
            let message = "a generator cannot be `async`: remove the keyword, or for a stream, \
                use the `async-stream` crate";
            return Err(Error::new(keyword.span, message));
        }
        if let Some(keyword) = &signature.constness {
            let message = "a generator cannot be `const`: remove the keyword";
            return Err(Error::new(keyword.span, message));
        }
        let message = "a generator returns an iterator: write `-> impl Iterator<Item = T>`, \
            where `T` is what it yields";
        let ReturnType::Type(_, ty) = &signature.output else {
            return Err(Error::new(signature.ident.span(), message));
        };
        let bounds = bounds(ty).cloned().unwrap_or_default();
        let item = find_item(&bounds);
        let is_boxed = !matches!(ungrouped(ty), Type::ImplTrait(_));
        if item.is_none() && !is_boxed {
            return Err(Error::new_spanned(ty, message));
        }
        let has_bound = |name| traits(&bounds).any(|last| last.ident == name);
        Ok(Self {
            ty: (**ty).clone(),
            hidden_item: find_word(item.to_token_stream(), "impl"),
            item,
            is_boxed,
            is_clone: has_bound("Clone"),
            is_debug: has_bound("Debug"),
        })
    }

    /// The type of the items, in a form that a `let` can use.
    pub fn item(&self, runtime: &Runtime) -> Type {
        let mut item = self.item.clone().unwrap_or_else(|| {
            let ty = &self.ty;
            let rt = runtime.at(ty.span());
            parse_quote_spanned!(generated_at(ty.span())=> <#ty as #rt::BoxedIterator>::Item)
        });
        InferImplTrait.visit_type_mut(&mut item);
        item
    }

    /// `iterator`, as what the function returns.
    pub(super) fn wrap(&self, iterator: TokenStream) -> TokenStream {
        if !self.is_boxed {
            return iterator;
        }
        quote_spanned! {generated_at(self.ty.span())=>
            ({ extern crate alloc; alloc::boxed::Box::new })(#iterator)
        }
    }
}

pub fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(inner) => ungrouped(&inner.elem),
        Type::Paren(inner) => ungrouped(&inner.elem),
        _ => ty,
    }
}

/// The bounds of `impl A + B`, or of `Box<dyn A + B>`.
fn bounds(ty: &Type) -> Option<&Bounds> {
    match ungrouped(ty) {
        Type::ImplTrait(opaque) => Some(&opaque.bounds),
        Type::TraitObject(object) => Some(&object.bounds),
        Type::Path(boxed) => {
            let last = boxed.path.segments.last()?;
            match generic_arguments(last).first() {
                Some(GenericArgument::Type(inner)) if last.ident == "Box" => bounds(inner),
                _ => None,
            }
        }
        _ => None,
    }
}

fn traits(bounds: &Bounds) -> impl Iterator<Item = &syn::PathSegment> {
    bounds.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last(),
        _ => None,
    })
}

fn generic_arguments(segment: &syn::PathSegment) -> Vec<&GenericArgument> {
    match &segment.arguments {
        PathArguments::AngleBracketed(generics) => generics.args.iter().collect(),
        _ => Vec::new(),
    }
}

fn find_item(bounds: &Bounds) -> Option<Type> {
    let mut arguments = traits(bounds).flat_map(generic_arguments);
    arguments.find_map(|argument| match argument {
        GenericArgument::AssocType(assoc) if assoc.ident == "Item" => Some(assoc.ty.clone()),
        _ => None,
    })
}

struct InferImplTrait;

impl VisitMut for InferImplTrait {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::ImplTrait(_) => *ty = parse_quote!(_),
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }
}

#[derive(Clone)]
pub struct Parameter {
    pub attrs: Vec<Attribute>,
    /// What the signature calls it.
    pub name: Ident,
    /// What the body binds it to.
    pub pattern: Pat,
    pub ty: Type,
}

/// Leaves a plain name in the signature for each parameter: the function itself only stores them.
pub fn take_parameters(signature: &mut Signature, names: &mut Names) -> Vec<Parameter> {
    let take = |input: &mut FnArg| match input {
        FnArg::Receiver(receiver) => {
            let name = Ident::new("self", receiver.self_token.span);
            let mutability = receiver.mutability;
            Parameter {
                attrs: vec![parse_quote!(#[allow(unused_variables)])],
                pattern: parse_quote!(#mutability #name),
                name,
                ty: match &receiver.kind {
                    ReceiverKind::Reference(_, _, mutability) => parse_quote!(&#mutability Self),
                    ReceiverKind::Typed(_, ty) => (**ty).clone(),
                    _ => parse_quote!(Self),
                },
            }
        }
        FnArg::Typed(typed) => {
            // clippy objects to any use of a name that starts with `_`.
            let name = match as_variable(&typed.pat) {
                Some(name) if !name.to_string().starts_with('_') => name.clone(),
                _ => names.fresh("argument", typed.pat.span()),
            };
            let never_an_item = (as_variable(&typed.pat) != Some(&name)).then(|| quote!(@ _));
            Parameter {
                attrs: typed.attrs.clone(),
                pattern: mem::replace(&mut *typed.pat, parse_quote!(#name #never_an_item)),
                name,
                ty: (*typed.ty).clone(),
            }
        }
    };
    signature.inputs.iter_mut().map(take).collect()
}

/// A function with the same signature and no meaning, so that one mistake gives one message.
pub fn stub(tokens: TokenStream) -> Option<TokenStream> {
    let mut head: Vec<TokenTree> = tokens.into_iter().collect();
    head.pop();
    let head: TokenStream = head.into_iter().collect();
    super::depth::check(head.clone()).ok()?;
    let mut function: ItemFn = syn::parse2(quote!(#head {})).ok()?;
    function.sig.asyncness = None;
    function.sig.constness = None;
    for ours in ["fallible", "heapless", "pinned"] {
        function.attrs.retain(|attr| !attr.path().is_ident(ours));
    }

    let is_opaque = find_word(function.sig.output.to_token_stream(), "impl").is_some();
    let span = Span::mixed_site();
    *function.block = match Returned::of(&function.sig).map(|returned| returned.hidden_item) {
        _ if !is_opaque => parse_quote_spanned!(span=> { loop {} }),
        Ok(None) => parse_quote_spanned!(span=> { ::core::iter::empty() }),
        _ => parse_quote_spanned!(span=> { ::core::iter::empty::<u8>() }),
    };
    Some(quote!(#[allow(warnings)] #function))
}
