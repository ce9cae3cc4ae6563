//! Names for what the macro declares.
//!
//! Hygiene would keep a generated local apart from the user's, but it does not cover types, and it
//! is lost when the viewer prints the code. So a name is also chosen to differ in its spelling.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Block, ExprTry};

/// The path of the `unyield` crate.
pub struct Runtime(pub TokenStream);

impl Runtime {
    /// The module that generated code calls, with errors pointing at `place`.
    pub fn at(&self, place: Span) -> TokenStream {
        let crate_path = &self.0;
        relocate(quote!(#crate_path::internal), place)
    }
}

#[derive(Clone, Default)]
pub struct Names {
    taken: HashSet<String>,
    /// How often each name has been wished for.
    wishes: HashMap<String, usize>,
}

impl Names {
    pub fn avoiding(tokens: TokenStream) -> Self {
        let mut names = Self::default();
        // The words of a string count too, since a format string may capture them.
        for text in leaves(tokens).iter().map(TokenTree::to_string) {
            let words = text.split(|c| !unicode_ident::is_xid_continue(c));
            let words = words.map(|word| word.trim_start_matches('0').to_owned());
            names.taken.extend(words);
        }
        names
    }

    /// `wish`, with a number after it if need be. An error about it points at `place`.
    pub fn fresh(&mut self, wish: &str, place: Span) -> Ident {
        let count = self.wishes.entry(wish.to_owned()).or_default();
        loop {
            *count += 1;
            let name = match *count {
                1 => wish.to_owned(),
                number => format!("{wish}{number}"),
            };
            if self.taken.insert(name.clone()) {
                return Ident::new(&name, generated_at(place));
            }
        }
    }
}

/// A span that errors show at `place`, and that lints know to be the macro's own.
pub fn generated_at(place: Span) -> Span {
    Span::mixed_site().located_at(place)
}

/// The same name, with errors about it pointing at `place`.
pub fn located(name: &Ident, place: Span) -> Ident {
    with_span(name, name.span().located_at(place))
}

pub fn with_span(name: &Ident, span: Span) -> Ident {
    let mut name = name.clone();
    name.set_span(span);
    name
}

/// The same tokens, with errors about any of them pointing at `place`.
pub fn relocate(tokens: TokenStream, place: Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        let span = token.span().located_at(place);
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), relocate(group.stream(), place)).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(relocate).collect()
}

/// `tokens` in brackets that have this span.
pub fn surround(delimiter: Delimiter, tokens: &TokenStream, span: Span) -> TokenStream {
    let mut group = Group::new(delimiter, tokens.clone());
    group.set_span(span);
    TokenTree::from(group).into()
}

/// `operand`, in brackets that seem to be the user's. If it began or ended with a token of the
/// macro's own, a panic in the operation around it would blame the whole call of the macro.
pub fn as_operand(operand: &TokenStream, place: Span) -> TokenStream {
    surround(Delimiter::Parenthesis, operand, place)
}

/// `operand?`, with its calls and arms where rustc has them. `fail` is given the item that a failure makes.
pub fn question_mark(
    rt: &impl ToTokens,
    written: &ExprTry,
    operand: &impl ToTokens,
    fail: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    let (start, mark) = (written.expr.span(), written.question_token.span);
    let value = Ident::new("value", generated_at(mark));
    let callee = as_operand(&relocate(quote!(#rt::failure_item), mark), mark);
    let fail = fail(quote_spanned!(start=> #callee(#value)));
    let success = Ident::new("value", start);
    let choice = quote_spanned!(value.span()=> match #rt::Fallible::split(#operand) {
        ::core::result::Result::Err(#value) => #fail,
        ::core::result::Result::Ok(#success) => #success,
    });
    as_operand(&choice, start)
}

/// The `let` for the value of a fallible body. Without the `match`, it might extend a temporary.
pub fn bind_tail(name: &Ident, body: &TokenStream) -> TokenStream {
    let arm = quote!(#[allow(unreachable_code)] #name => #name);
    quote_spanned!(name.span()=> let #name = match #body { #arm };)
}

/// Braces tell rustc their edition, and coverage counts a block only if they are the user's own.
pub fn in_braces_of(block: &Block, code: &TokenStream) -> TokenStream {
    surround(Delimiter::Brace, code, block.brace_token.span.join())
}

/// An identifier as text, without `r#`.
pub fn spelling(ident: &Ident) -> String {
    ident.unraw().to_string()
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

pub fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == wanted)
}

pub fn is_group(token: &TokenTree, wanted: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == wanted)
}

/// Every token but the brackets.
pub fn leaves(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) => leaves(group.stream()),
        leaf => vec![leaf],
    };
    tokens.into_iter().flat_map(open).collect()
}

pub fn find_word(tokens: TokenStream, word: &str) -> Option<TokenTree> {
    leaves(tokens).into_iter().find(|leaf| is_word(leaf, word))
}

/// A block that compiles only if each of `mentions` means the variable `declared`, and that is not
/// the name of a constant. Hygiene can make two variables of one spelling, and a macro cannot ask.
pub fn same_variable(rt: &impl ToTokens, declared: &Ident, mentions: &[Ident]) -> TokenStream {
    let check = |name: &Ident| relocate(quote!(same_variable(&#name);), name.span());
    let checks = mentions.iter().map(check);
    let shadowing = quote!(#(let #mentions = #rt::OtherVariable;)* let mut #declared = (););
    quote!(#[allow(warnings, unused)] { use #rt::same_variable; #shadowing #(#checks)* })
}
