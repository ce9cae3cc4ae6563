//! `try { … } finally { … }`, which is not Rust.
//!
//! Before parsing, it is disguised as `if __unyield_try { … } else { … }`, which has the same shape.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::{Block, Error, Expr, Result};

use super::as_name;
use super::groups::takes_arguments;
use crate::names::{find_word, is_group, surround};

pub const MARKER: &str = "__unyield_try";

const NO_CATCH: &str =
    "there is no `catch`: use `match` on the `Result`, or `?` to yield the error";
const NO_FINALLY: &str = "`try` needs a `finally`: write `try { … } finally { … }`";

pub fn disguise(tokens: TokenStream) -> Result<TokenStream> {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut output = TokenStream::new();
    for index in 0..tokens.len() {
        let token = tokens[index].clone();
        match &token {
            TokenTree::Ident(word) if word == "try" && is_block(tokens.get(index + 1)) => {
                let finally = check_finally(word, &tokens[index + 2..])?;
                tokens[index + 2] = Ident::new("else", finally.span()).into();
                output.extend(["if", MARKER].map(|name| Ident::new(name, word.span())));
            }
            // Rebuilding a group blurs the spans of its brackets, so it is done only when needed.
            TokenTree::Group(group)
                if find_word(group.stream(), "try").is_some()
                    && !takes_arguments(&tokens[..index]) =>
            {
                let inside = disguise(group.stream())?;
                output.extend(surround(group.delimiter(), &inside, group.span()));
            }
            _ => output.extend([token]),
        }
    }
    Ok(output)
}

fn check_finally(try_keyword: &Ident, after_block: &[TokenTree]) -> Result<Ident> {
    let (place, message) = match after_block {
        [TokenTree::Ident(word), rest @ ..] if word == "finally" && is_block(rest.first()) => {
            return Ok(word.clone());
        }
        [TokenTree::Ident(word), ..] if word == "catch" => (word, NO_CATCH),
        _ => (try_keyword, NO_FINALLY),
    };
    Err(Error::new(place.span(), message))
}

fn is_block(token: Option<&TokenTree>) -> bool {
    token.is_some_and(|token| is_group(token, Delimiter::Brace) || is_group(token, Delimiter::None))
}

/// The `try` block and the `finally` block, if `expr` is such a pair.
pub fn blocks(expr: &Expr) -> Option<(&Block, &Block)> {
    let Expr::If(pair) = expr else { return None };
    match &*pair.else_branch.as_ref()?.1 {
        Expr::Block(finally) if as_name(&pair.cond)? == MARKER => {
            Some((&pair.then_branch, &finally.block))
        }
        _ => None,
    }
}

pub fn is_try(expr: &Expr) -> bool {
    blocks(expr).is_some()
}
