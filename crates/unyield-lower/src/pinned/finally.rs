//! Makes each `finally` block the destructor of a guard, so that every way out runs it.
//!
//! A closure can hold the block, but then the `try` could not change a local that the closure has
//! captured. So the guard holds such a local, and lends it to each block in turn.
//!
//! ```text
//! try { count += 1; yield count; } finally { report(&count); }
//!
//! let mut guard = finally((&mut count,), |shared| {
//!     let count = Lent { shared_with_finally: shared.0 };
//!     report(&*count.shared_with_finally)
//! });
//! let count = Lent { shared_with_finally: guard.shared().0 };
//! *count.shared_with_finally += 1; yield *count.shared_with_finally;
//! ```

use std::{mem, slice};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Block, Expr, Index};

use super::shares::{self, Holding, Share};
use super::uses::{Place, Root, Uses};
use crate::body::print::{self, Printer};
use crate::body::{Body, Node, macro_calls};
use crate::names::{Names, Runtime, as_operand, find_word, generated_at, located, same_variable};
use crate::syntax::{Function, Lowering, as_name, finally};

/// rustc shows this name if the `try` changes a local that it has been told not to.
const ADVICE: &str = "declare_it_mut_to_share_it_with_finally";

/// The body of `function`, with no `try` in it.
pub fn rewrite(function: &Function, runtime: &Runtime) -> TokenStream {
    let written = function.body.to_token_stream();
    if find_word(written.clone(), finally::MARKER).is_none() {
        return written;
    }
    let body = &Body::of(function, Lowering::Pinned);
    let mut rewriter = Rewriter {
        body,
        uses: &Uses::of(body, &function.parameters),
        runtime,
        names: function.names.clone(),
        aliases: Vec::new(),
    };
    rewriter.expr(&body.root)
}

/// What a place is called in a part of the body.
#[derive(Clone)]
struct Alias {
    place: Place,
    name: Ident,
    /// The name is that of a wrapper, in which a guard has lent the place.
    is_lent: bool,
}

struct Rewriter<'a> {
    body: &'a Body,
    uses: &'a Uses<'a>,
    runtime: &'a Runtime,
    names: Names,
    /// Outermost first.
    aliases: Vec<Alias>,
}

impl Printer for Rewriter<'_> {
    fn expr(&mut self, expr: &Expr) -> TokenStream {
        let Some((root, quoted)) = self.uses.roots.get(&expr.id()) else {
            return self.without_copies(expr);
        };
        // `self` cannot be bound again. The guard has it, so rustc refuses that use.
        let can_be_bound = |word: &&Expr| as_name(word).is_some_and(|name| name != "self");
        let held = self.aliases_of(quoted.iter().copied().filter(can_be_bound));
        let copies = copies_of(&held);
        let code = self.with(&copies, |rewriter| rewriter.without_copies(expr));
        let names: Vec<&Ident> = copies.iter().map(|copy| &copy.name).collect();
        match (root, names.first()) {
            (Root::Statement(end), _) if macro_calls::kind(expr).is_some() && !held.is_empty() => {
                macro_statement(&quote!(#code #end), &held, self.runtime)
            }
            (_, None) => code,
            (Root::Matched, Some(first)) => {
                // A pattern may borrow from the expression, and a block would give it a copy.
                let message = format!(
                    "this macro cannot name `{first}`, which a `try` and its `finally` both use: \
                     compute that part in a `let` of its own, with no pattern"
                );
                quote_spanned!(first.span()=> ::core::compile_error!(#message))
            }
            (_, Some(first)) => {
                let end = matches!(root, Root::Statement(Some(_))).then(|| quote!(;));
                let copies = names.iter().map(|name| copy(name, name, self.runtime));
                let value = quote_spanned!(generated_at(first.span())=> (#code));
                // The user's braces, so that temporaries end where the user's edition ends them.
                quote_spanned!(first.span()=> { #(#copies)* #value #end })
            }
        }
    }
}

impl Rewriter<'_> {
    fn with<T>(&mut self, aliases: &[Alias], print: impl FnOnce(&mut Self) -> T) -> T {
        self.aliases.extend_from_slice(aliases);
        let code = print(self);
        self.aliases.truncate(self.aliases.len() - aliases.len());
        code
    }

    /// The alias of `place`, for use at `written`. A local keeps the user's own token, and so its hygiene.
    fn alias(&self, place: &Place, written: &Ident) -> Option<Alias> {
        let mut known = self.aliases.iter();
        let mut alias = known.rfind(|alias| alias.place == *place)?.clone();
        alias.name = match written == "self" {
            true => located(&alias.name, written.span()),
            false => written.clone(),
        };
        Some(alias)
    }

    /// How to name `place` here, if not as it is written.
    fn renamed(&self, place: &Place, written: &Ident) -> Option<TokenStream> {
        let Some(Alias { name, is_lent, .. }) = self.alias(place, written) else {
            let field = place.field.as_ref()?;
            let whole = self.renamed(&Place::whole(place.local), written)?;
            return Some(quote!(#whole.#field));
        };
        Some(match is_lent {
            true => lent_place(&name),
            false if written == "self" => as_operand(&quote!(#name), name.span()),
            false => quote!(#name),
        })
    }

    /// The alias of each local that a guard holds, and that one of `mentions` names.
    fn aliases_of<'e>(&self, mentions: impl Iterator<Item = &'e Expr>) -> Vec<Alias> {
        let mut aliases: Vec<Alias> = Vec::new();
        for mention in mentions {
            if let Some((local, name)) = self.body.local(mention).zip(as_name(mention))
                && aliases.iter().all(|alias| alias.place.local != local)
            {
                aliases.extend(self.alias(&Place::whole(local), name));
            }
        }
        aliases
    }

    fn without_copies(&mut self, expr: &Expr) -> TokenStream {
        if let (Expr::If(pair), Some((body, finally))) = (expr, finally::blocks(expr)) {
            let (attrs, block) = (&pair.attrs, self.guarded(expr, [body, finally]));
            return quote!(#(#attrs)* #block);
        }
        let attrs = match expr {
            Expr::Closure(closure) if closure.capture.is_some() => return self.move_closure(expr),
            Expr::Async(future) if future.capture.is_some() => return self.move_closure(expr),
            Expr::Field(field) => &field.attrs,
            Expr::Path(path) => &path.attrs,
            _ => return print::expr(self, expr),
        };
        let used = self.uses.places.get(&expr.id());
        match used.and_then(|used| self.renamed(&used.place, used.name)) {
            Some(place) => quote!(#(#attrs)* #place),
            None => print::expr(self, expr),
        }
    }

    /// It would capture the wrapper, so it is given the value. It may want all of `self`, so a
    /// shared field is left as it is written, and rustc refuses that.
    fn move_closure(&mut self, expr: &Expr) -> TokenStream {
        let mentions = self.body.mentions_in(expr).into_iter();
        let copies = copies_of(&self.aliases_of(mentions.map(|(mention, _)| mention)));
        let outer = self.aliases.clone();
        self.aliases.retain(|alias| alias.place.field.is_none());
        let closure = self.with(&copies, |rewriter| print::expr(rewriter, expr));
        self.aliases = outer;
        if copies.is_empty() {
            return closure;
        }
        let names: Vec<&Ident> = copies.iter().map(|copy| &copy.name).collect();
        let places = names.iter().map(|name| lent_place(name));
        quote_spanned! {generated_at(Span::call_site())=>
            ({ #(let mut #names = #places; let _ = &mut #names;)* #closure })
        }
    }

    /// The expression that puts a place in the guard.
    fn source(&self, (place, name, holding): &Share) -> TokenStream {
        let field = place.field.iter();
        let written = quote!(#name #(.#field)*);
        let named = self.renamed(place, name).unwrap_or(written);
        let span = generated_at(name.span());
        let declared = &self.body.locals[place.local].name;
        let check = (name != "self")
            .then(|| same_variable(&self.runtime.at(span), declared, slice::from_ref(name)));
        match holding {
            // Only a `&mut` can be coerced to one.
            Holding::Reborrowed => {
                quote_spanned!(span=> ::core::convert::identity::<&mut _>(#named))
            }
            Holding::Borrowed => quote_spanned!(span=> &mut #named),
            Holding::Frozen => quote_spanned!(span=> &raw const #named),
            // The borrow tells rustc that the user's `mut` is needed.
            Holding::Owned if self.body.locals[place.local].is_mutable => {
                quote_spanned!(span=> { #check let _ = &mut #named; #named })
            }
            Holding::Owned => quote_spanned!(span=> { #check #named }),
        }
    }

    /// Statements that seem to borrow a place until the end of their block, and do nothing.
    fn freeze(&mut self, borrow: TokenStream, cfgs: &[Attribute]) -> TokenStream {
        let span = generated_at(borrow.span());
        let (rt, marker) = (self.runtime.at(span), self.names.fresh(ADVICE, span));
        quote_spanned! {span=>
            let #marker = #rt::Marker::default();
            #(#cfgs)* #rt::Marker::is_outlived_by(&#marker, || _ = #borrow);
        }
    }

    fn guarded(&mut self, pair: &Expr, [body, finally]: [&Block; 2]) -> TokenStream {
        let mut shares = shares::find(self.body, self.uses, pair, [body, finally]);
        let mut frozen = TokenStream::new();
        for share in shares.extract_if(.., |(.., holding)| *holding == Holding::Frozen) {
            frozen.extend(self.freeze(self.source(&share), &self.body.locals[share.0.local].cfgs));
        }
        for name in shares::undeclared(self.body, pair, [body, finally]) {
            frozen.extend(self.freeze(quote_spanned!(name.span()=> &#name), &[]));
        }
        let span = generated_at(finally.brace_token.span.open());
        let rt = self.runtime.at(span);
        let [guard, shared] = ["guard", "shared"].map(|wish| self.names.fresh(wish, span));
        let (mut for_try, mut for_finally) = (Vec::new(), Vec::new());
        let (mut in_try, mut in_finally) = (Vec::new(), Vec::new());
        for (index, (place, written, holding)) in shares.iter().enumerate() {
            let name = match &place.field {
                Some(field) => self.names.fresh("field", field.span()),
                None if written == "self" => self.names.fresh("this", written.span()),
                None => written.clone(),
            };
            let index = Index::from(index);
            let held = quote_spanned!(span=> #shared.#index);
            let deref = (*holding != Holding::Owned).then(|| quote_spanned!(span=> *));
            let borrow = quote_spanned!(span=> &mut #deref #held);
            let loan = match holding {
                Holding::Reborrowed => borrow,
                _ => quote_spanned!(span=> #rt::Lent { shared_with_finally: #borrow }),
            };
            // A block may turn out to use only a namesake.
            let lent = quote_spanned!(span=> let #name = #loan; let _ = &#name;);
            for_finally.push(match holding {
                Holding::Owned => quote_spanned!(span=> let mut #name = #held; let _ = &mut #name;),
                _ => lent.clone(),
            });
            for_try.push(lent);
            let alias = |is_lent| Alias {
                place: place.clone(),
                name: name.clone(),
                is_lent,
            };
            in_try.push(alias(*holding != Holding::Reborrowed));
            in_finally.push(alias(*holding == Holding::Borrowed));
        }
        let body = self.with(&in_try, |rewriter| rewriter.block(body));
        let finally = self.with(&in_finally, |rewriter| rewriter.block(finally));
        let sources = shares.iter().map(|share| self.source(share));

        quote_spanned!(span=> {
            #frozen
            let mut #guard = #rt::finally((#(#sources,)*), |#shared| {
                #(#for_finally)*
                let (): () = #finally;
                #rt::Finished
            });
            let #shared = #rt::Finally::shared(&mut #guard);
            #(#for_try)*
            #[allow(unused_braces)]
            #body
        })
    }
}

/// A copy of each lent one, under its own name.
fn copies_of(aliases: &[Alias]) -> Vec<Alias> {
    let mut copies = aliases.to_vec();
    copies.retain_mut(|alias| mem::take(&mut alias.is_lent));
    copies
}

/// The place that the guard has lent under this name.
fn lent_place(name: &Ident) -> TokenStream {
    let place = quote_spanned!(generated_at(name.span())=> *#name.shared_with_finally);
    as_operand(&place, name.span())
}

/// The statement `call`, with a copy that it cannot change of each lent local in `held`.
fn macro_statement(call: &TokenStream, held: &[Alias], runtime: &Runtime) -> TokenStream {
    let span = generated_at(held[0].name.span());
    let rt = runtime.at(span);
    let (mut before, mut after) = (TokenStream::new(), TokenStream::new());
    for Alias { name, .. } in copies_of(held) {
        let loan = format_ident!("lent_{}", name, span = span);
        let (place, copy) = (lent_place(&name), copy(&name, &loan, runtime));
        let lent = quote_spanned!(span=> #rt::Lent { shared_with_finally: &mut #place });
        before.extend(quote_spanned!(span=> let #loan = #lent; #copy));
        after.extend(quote_spanned!(span=> #[allow(unused_variables)] let #name = #loan;));
    }
    // If the macro declares a local of one of these names, that does not outlive the marker.
    let marker = Ident::new("a_macro_cannot_hide_a_local_that_a_finally_uses", span);
    let names = held.iter().map(|alias| &alias.name);
    quote_spanned! {span=>
        #before
        let #marker = #rt::Marker::default();
        #call
        if false { #(#rt::Marker::is_outlived_by(&#marker, &#names);)* ::core::unreachable!() }
        #after {}
    }
}

fn copy(name: &Ident, lent: &Ident, runtime: &Runtime) -> TokenStream {
    let (rt, place) = (runtime.at(name.span()), lent_place(lent));
    // By its own name, since an error about a path into another crate would blame the whole macro.
    quote_spanned! {generated_at(name.span())=>
        #[allow(unused_variables)]
        let #name = { use #rt::copy_for_macro; copy_for_macro(&#place) };
    }
}
