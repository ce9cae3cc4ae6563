//! Keeps the meaning of what a `macro_rules!` has passed in.
//!
//! In `$value * 2`, invisible brackets stand around `$value`. rustc ignores them once a procedural
//! macro has looked at them, and `1 + 2` would give 5. So where they matter they become real ones.
//! Around a statement they would hide from syn what rustc sees, so there they are removed.
//!
//! The arguments of a macro or an attribute are handed on unopened, since it could quote a bracket
//! or refuse one. Whatever rewrites such arguments must call [`bracket_operators`] on them first.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, Stmt};

use crate::names::{generated_at, is_group, is_punct, surround};

pub fn make_visible(tokens: TokenStream) -> TokenStream {
    replace_fragments(tokens, fragment)
}

/// For the arguments of a macro, where nothing tells a statement or a suffix: each fragment with
/// an operator becomes one token tree, at any depth.
pub fn bracket_operators(tokens: TokenStream) -> TokenStream {
    replace_fragments(tokens, |before, group, after| {
        let (inside, span) = (bracket_operators(group.stream()), group.span());
        let is_loose = |expr| has_operator(&expr) || is_macro_operand(&expr, after);
        match syn::parse2(inside.clone()).is_ok_and(is_loose) {
            _ if is_rest(before, &inside, after) => inside,
            true => surround(Delimiter::Parenthesis, &inside, generated_at(span)),
            false => surround(Delimiter::None, &inside, span),
        }
    })
}

/// It is given a fragment, between the tokens before it and those after it.
type Replace = fn(&[TokenTree], &Group, &[TokenTree]) -> TokenStream;

fn replace_fragments(tokens: TokenStream, replace: Replace) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let convert = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            replace(&tokens[..index], group, &tokens[index + 1..])
        }
        TokenTree::Group(group)
            if has_fragment(group.stream()) && !takes_arguments(&tokens[..index]) =>
        {
            let inside = replace_fragments(group.stream(), replace);
            surround(group.delimiter(), &inside, group.span())
        }
        token => token.to_token_stream(),
    };
    tokens.iter().enumerate().map(convert).collect()
}

fn fragment(before: &[TokenTree], group: &Group, after: &[TokenTree]) -> TokenStream {
    use Expr::*;
    let inside = make_visible(group.stream());
    let is_let = matches!(syn::parse2(quote!(#inside;)), Ok(Stmt::Local(_)));
    let ends_operand = |next| is_punct(next, ';') || is_punct(next, ',');
    let bracketed = || surround(Delimiter::Parenthesis, &inside, generated_at(group.span()));
    match syn::parse2(inside.clone()) {
        _ if is_rest(before, &inside, after) => inside,
        _ if is_let && after.first().is_some_and(|next| is_punct(next, ';')) => inside,
        _ if is_let => quote!(#inside;),
        Ok(expr) if is_macro_operand(&expr, after) => bracketed(),
        _ if syn::parse2::<syn::Item>(inside.clone()).is_ok() => inside,
        Ok(Block(_) | ForLoop(_) | If(_) | Loop(_) | Match(_) | Unsafe(_) | While(_)) => inside,
        Ok(_) if is_between_statements(before, after) => quote!(#inside;),
        Ok(Macro(_)) => inside,
        Ok(Yield(_)) if after.first().is_none_or(ends_operand) => inside,
        Ok(expr) if binds_loosely(&expr) => bracketed(),
        // `&str` and `-1` may be a type and a pattern, which are better without brackets.
        Ok(expr) if has_operator(&expr) && starts_suffix(after) => bracketed(),
        _ => surround(Delimiter::None, &inside, group.span()),
    }
}

/// If it has braces, they would end a statement that begins with it.
fn is_macro_operand(expr: &Expr, after: &[TokenTree]) -> bool {
    let is_operator = |next| "&|^*/%+-.<>=!?".chars().any(|sign| is_punct(next, sign));
    matches!(expr, Expr::Macro(_)) && after.first().is_some_and(is_operator)
}

/// Whether this is `..` as an element of a list. In a pattern, `(..)` would match one tuple.
fn is_rest(before: &[TokenTree], inside: &TokenStream, after: &[TokenTree]) -> bool {
    let starts_element = |last| is_punct(last, ',') || is_punct(last, '@');
    syn::parse2::<syn::Token![..]>(inside.clone()).is_ok()
        && before.last().is_none_or(starts_element)
        && after.first().is_none_or(|next| is_punct(next, ','))
}

fn binds_loosely(expr: &Expr) -> bool {
    use Expr::*;
    match expr {
        Reference(borrow) => binds_loosely(&borrow.expr),
        Unary(sign) => binds_loosely(&sign.expr),
        // In a condition, the braces of a struct would be taken for the block.
        Assign(_) | Binary(_) | Cast(_) | Range(_) | Struct(_) => true,
        _ => matches!(expr, Break(_) | Closure(_) | Return(_) | Yield(_)),
    }
}

fn has_operator(expr: &Expr) -> bool {
    use Expr::*;
    binds_loosely(expr) || matches!(expr, Field(_) | RawAddr(_) | Reference(_) | Unary(_))
}

pub fn has_fragment(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => {
            group.delimiter() == Delimiter::None || has_fragment(group.stream())
        }
        _ => false,
    })
}

/// Whether the tokens end in `#`, `#!`, `name!` or `macro_rules! name`.
pub fn takes_arguments(before: &[TokenTree]) -> bool {
    match before {
        [.., hash] if is_punct(hash, '#') => true,
        // As in `break 'label !done`.
        [.., tick, _, _] if is_punct(tick, '\'') => false,
        // A keyword is no path, so `if !(…)` is no macro.
        [.., name, bang] if is_punct(bang, '!') => {
            is_punct(name, '#') || syn::parse2::<syn::Path>(name.clone().into()).is_ok()
        }
        [.., TokenTree::Ident(word), bang, _] => word == "macro_rules" && is_punct(bang, '!'),
        _ => false,
    }
}

/// A `$statement` needs no semicolon before the next one.
fn is_between_statements(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let ends_one = |last| {
        is_punct(last, ';') || is_group(last, Delimiter::Brace) || is_group(last, Delimiter::None)
    };
    let starts_one = |next: &TokenTree| match next {
        // These two may go on with a value or a pattern.
        TokenTree::Ident(word) => word != "as" && word != "if",
        _ => is_group(next, Delimiter::None),
    };
    before.last().is_none_or(ends_one) && after.first().is_some_and(starts_one)
}

/// Whether the tokens begin with a call, an index, a member or `?`.
fn starts_suffix(tokens: &[TokenTree]) -> bool {
    match tokens {
        [TokenTree::Group(list), ..] => {
            [Delimiter::Parenthesis, Delimiter::Bracket].contains(&list.delimiter())
        }
        [dot, next, ..] if is_punct(dot, '.') => !is_punct(next, '.'),
        _ => tokens.first().is_some_and(|next| is_punct(next, '?')),
    }
}
