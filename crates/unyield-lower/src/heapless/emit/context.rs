//! What all the emitters share, with a name for everything that they write.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Type};

use crate::body::{Local, LocalId};
use crate::heapless::Plan;
use crate::names::{Names, Runtime, generated_at, located, spelling, with_span};
use crate::syntax::as_name;

pub struct Context<'a> {
    pub plan: &'a Plan,
    pub item: Type,
    pub has_proofs: bool,
    pub locals: Vec<LocalNames>,

    pub rt: Ident,
    pub step: Ident,
    pub state_type: Ident,
    pub state: Ident,
    pub slots: Ident,
    pub scopes: Ident,
    pub exit: Ident,
    pub sink: Ident,
    pub finally: Ident,
    pub value: Ident,
    /// All the names above are taken.
    pub names: Names,
}

pub struct LocalNames {
    /// Its own, unless that is `self`, which only a signature can bind.
    pub name: Ident,
    /// The parameter of the state enum that stands for its type.
    pub generic: Ident,
    /// The borrow of its place among the slots, and of that through its guard.
    pub room: Ident,
    pub slot: Ident,
    /// The variable that holds it for a statement that moves it.
    pub taken: Ident,
    /// The room that it shares with others, if it is the first of them.
    pub shared_room: Ident,
    /// Its `Type`. The arms infer that again, and `proved` is then what the proofs have found.
    pub ty: Ident,
    pub proved: Ident,
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan, runtime: &Runtime, has_proofs: bool) -> Self {
        let mut names = plan.body.names.clone();
        let name = |local| LocalNames::new(&mut names, local);
        let locals = plan.body.locals.iter().map(name).collect();
        let mut fresh = |wish| names.fresh(wish, plan.function.signature.ident.span());
        Self {
            plan,
            item: plan.function.returned.item(runtime),
            has_proofs,
            locals,
            rt: fresh("rt"),
            step: fresh("Step"),
            state_type: fresh("State"),
            state: fresh("state"),
            slots: fresh("slots"),
            scopes: fresh("scopes"),
            exit: fresh("exit"),
            sink: fresh("sink"),
            finally: fresh("finally"),
            value: fresh("value"),
            names,
        }
    }

    pub fn name(&self, local: LocalId) -> &Ident {
        &self.locals[local].name
    }

    /// The name of the local that `path` mentions, as the user's token, so a coercion is blamed on that.
    pub fn name_at(&self, path: &Expr) -> Option<Ident> {
        let (local, written) = self.plan.body.local(path).zip(as_name(path))?;
        Some(with_span(self.name(local), written.span()))
    }

    /// What a `yield` at `place` gives. A wrong type gets the same error from each copy of the
    /// body, so rustc shows it once.
    pub fn yielded(&self, operand: Option<TokenStream>, place: Span) -> TokenStream {
        let span = generated_at(place);
        let value = operand.unwrap_or(quote_spanned!(span=> ()));
        let (rt, ty) = (located(&self.rt, place), &self.item);
        match self.has_proofs {
            true => quote_spanned!(span=> #rt::Item::<#ty> { item: #value }.item),
            false => value,
        }
    }

    /// The statement that gives `place` the `Type` of a saved local, and so the same one in every arm.
    /// A subtype would not do: rustc learns that later.
    pub fn tie(&self, local: LocalId, place: impl ToTokens) -> Option<TokenStream> {
        let ty = &self.locals[local].ty;
        let tie = || for_types_only(quote!(#ty.is(&mut #place);));
        (self.has_proofs && self.plan.saving.is_saved(local)).then(tie)
    }

    /// The straight copy of the body gets the user's warnings. The other copies must add none.
    pub fn quiet(&self) -> Option<TokenStream> {
        self.has_proofs.then_some(quote! {
            #[allow(warnings, unused)]
            #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        })
    }
}

/// Statements that count for types, and that neither the borrow checker nor the program reaches.
pub fn for_types_only(code: TokenStream) -> TokenStream {
    quote!(if false { loop {} #code };)
}

impl LocalNames {
    fn new(names: &mut Names, local: &Local) -> Self {
        let mut fresh = |wish: String| names.fresh(&wish, local.name.span());
        let this = (local.name == "self").then(|| fresh("this".to_owned()));
        let own = with_span(this.as_ref().unwrap_or(&local.name), local.name.span());
        let name = spelling(&own);
        Self {
            name: own,
            generic: fresh(camel_case(&name)),
            room: fresh(format!("{name}_room")),
            slot: fresh(format!("{name}_slot")),
            taken: with_span(&fresh(format!("{name}_taken")), local.name.span()),
            shared_room: fresh(format!("{name}_or_others")),
            ty: fresh(format!("{name}_type")),
            proved: fresh(format!("{name}_proved")),
        }
    }
}

fn camel_case(name: &str) -> String {
    let words = name.split('_').filter_map(|word| word.split_at_checked(1));
    let camel = String::from_iter(words.map(|(first, rest)| first.to_uppercase() + rest));
    let is_usable = camel.starts_with(|first: char| first.is_ascii_uppercase()) && camel != "Self";
    if is_usable { camel } else { "Local".to_owned() }
}
