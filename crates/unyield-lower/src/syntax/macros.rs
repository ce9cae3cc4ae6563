//! What is known of other macros: the standard ones by their names, and the rest by their tokens.

use proc_macro2::{Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, LitStr, Macro, Pat, Token};

use super::format::captures;
use super::groups::{bracket_operators, make_visible};
use crate::names::{for_each_leaf, is_punct, surround};

/// What a macro does with its arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Borrows each, once.
    Format,
    /// Borrows each, and does not return.
    Panic,
    /// Borrows each, perhaps not at all.
    Assert,
    /// Moves each, once.
    Values,
    /// Does not evaluate them.
    Inert,
    Unknown,
}

pub fn kind(call: &Macro) -> Kind {
    match name(call).as_str() {
        _ if !has_standard_path(call) => Kind::Unknown,
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "write"
        | "writeln" => Kind::Format,
        "panic" | "unreachable" | "todo" | "unimplemented" => Kind::Panic,
        "assert" | "assert_eq" | "assert_ne" | "debug_assert" | "debug_assert_eq"
        | "debug_assert_ne" => Kind::Assert,
        "vec" | "dbg" | "pin" => Kind::Values,
        "stringify" | "concat" | "cfg" | "env" | "option_env" | "line" | "column" | "file"
        | "module_path" | "include_str" | "include_bytes" | "offset_of" => Kind::Inert,
        _ => Kind::Unknown,
    }
}

fn has_standard_path(call: &Macro) -> bool {
    let root = &call.path.segments[0].ident;
    call.path.segments.len() == 1 || ["std", "core", "alloc"].iter().any(|it| root == it)
}

pub fn name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map(|it| it.ident.to_string()).unwrap_or_default()
}

/// A macro call looks like any other statement, but these are known to declare items.
pub fn declares_items(call: &Macro) -> bool {
    ["generator", "thread_local", "lazy_static", "bitflags"].contains(&name(call).as_str())
}

/// `matches!` binds names, which only a real pattern lets the later stages see.
pub fn matches_as_match(call: &Macro) -> Option<Expr> {
    let parser = |input: ParseStream| {
        let subject: Expr = input.parse()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input.parse::<Option<Token![if]>>()?;
        let guard = guard
            .map(|_| input.parse::<Expr>())
            .transpose()?
            .into_iter();
        input.parse::<Option<Token![,]>>()?;
        syn::parse2(quote!((match (#subject) { #pattern #(if #guard)* => true, _ => false })))
    };
    (name(call) == "matches" && has_standard_path(call))
        .then(|| parser.parse2(make_visible(call.tokens.clone())).ok())?
}

/// Whether the call is `vec![value; count]`.
pub fn is_repetition(call: &Macro) -> bool {
    let mut tokens = call.tokens.clone().into_iter();
    name(call) == "vec" && tokens.any(|token| is_punct(&token, ';'))
}

/// The arguments, each with the `name =` before it, if the tokens are a list of expressions.
pub fn arguments(call: &Macro) -> Option<Vec<(Option<Ident>, Expr)>> {
    let tokens = bracket_operators(call.tokens.clone());
    if is_repetition(call) {
        let repeat: syn::ExprRepeat = syn::parse2(quote!([#tokens])).ok()?;
        return Some(vec![(None, *repeat.expr), (None, *repeat.len)]);
    }
    let list = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens);
    let takes_names = kind(call) != Kind::Values && format_string(call).is_some();
    let split = |argument| match &argument {
        Expr::Assign(named)
            if takes_names
                && let Expr::Path(left) = &*named.left
                && let Some(name) = left.path.get_ident() =>
        {
            (Some(name.clone()), (*named.right).clone())
        }
        _ => (None, argument),
    };
    Some(list.ok()?.into_iter().map(split).collect())
}

/// The first argument that is a string, after those that the macro is known to take first.
fn format_string(call: &Macro) -> Option<LitStr> {
    let leading = match kind(call) {
        Kind::Values | Kind::Inert => return None,
        Kind::Assert if name(call).ends_with("assert") => 1,
        Kind::Assert => 2,
        _ => 0,
    };
    let tokens: Vec<TokenTree> = call.tokens.clone().into_iter().collect();
    let mut arguments = tokens.split(|token| is_punct(token, ',')).skip(leading);
    arguments.find_map(|argument| match argument {
        [only] => syn::parse2(only.clone().into()).ok(),
        _ => None,
    })
}

/// The names that the format string captures. Any string may be that of an unknown macro.
pub fn captured(call: &Macro, kind: Kind) -> Vec<Ident> {
    let mut strings = Vec::new();
    match kind {
        Kind::Unknown => for_each_leaf(call.tokens.clone(), &mut |token| {
            if let TokenTree::Literal(_) = token {
                strings.extend(syn::parse2::<LitStr>(token.to_token_stream()));
            }
        }),
        _ => strings.extend(format_string(call)),
    }
    let names = |text: &LitStr| {
        let span = text.span();
        (captures(&text.value()).into_iter()).map(move |name| identifier(&name, span))
    };
    strings.iter().flat_map(names).collect()
}

fn identifier(name: &str, span: Span) -> Ident {
    match name == "self" || syn::parse_str::<Ident>(name).is_ok() {
        true => Ident::new(name, span),
        false => Ident::new_raw(name, span),
    }
}

/// Replaces each word that could be a variable: one that is not a field, nor part of a path.
pub fn map_variables(
    tokens: TokenStream,
    replace: &mut impl FnMut(&Ident) -> TokenStream,
) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let joint = |token: &TokenTree, c| match token {
        TokenTree::Punct(punct) => punct.as_char() == c && punct.spacing() == Spacing::Joint,
        _ => false,
    };
    let map = |(index, token): (usize, &TokenTree)| {
        let is_member = match &tokens[..index] {
            [.., last] if is_punct(last, '\'') => true,
            [.., before, last] if is_punct(last, '.') => !joint(before, '.'),
            [.., before, last] => joint(before, ':') && is_punct(last, ':'),
            _ => false,
        };
        let starts_path = tokens.get(index + 1).is_some_and(|next| joint(next, ':'));
        match token {
            TokenTree::Group(group) => {
                let inside = map_variables(group.stream(), replace);
                surround(group.delimiter(), &inside, group.span())
            }
            TokenTree::Ident(word) if !is_member && !starts_path => replace(word),
            _ => token.to_token_stream(),
        }
    };
    tokens.iter().enumerate().map(map).collect()
}
