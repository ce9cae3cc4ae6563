//! What people try that is not a generator, found in the tokens since it does not parse as one.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Error, Result};

use super::groups::takes_arguments;
use crate::names::{is_group, is_punct, is_word};

const HELPERS: [&str; 4] = ["yield_", "yield_all", "yield_each", "yield_from"];
const FROM: &str = "there is no `yield from`: write `for item in items { yield item; }`";
const RETURN: &str = "there is no `yield return`: write `yield item`";
const BREAK: &str = "there is no `yield break`: to end the sequence, write `return`";

/// The whole input of the macro must be functions.
pub fn check_input(input: &TokenStream) -> Result<()> {
    let is_function = |token| is_word(&token, "fn") || is_group(&token, Delimiter::None);
    match input.clone().into_iter().next() {
        Some(first) if !input.clone().into_iter().any(is_function) => Err(Error::new(
            first.span(),
            "`generator!` takes functions: write `fn name(…) -> impl Iterator<Item = T> { … }`, \
             pass it what it needs, and call it",
        )),
        _ => Ok(()),
    }
}

/// Looks for the `yield` of another language.
pub fn check_yields(tokens: TokenStream) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for index in 0..tokens.len() {
        let (span, message) = match &tokens[index..] {
            [TokenTree::Group(group), ..] if !takes_arguments(&tokens[..index]) => {
                check_yields(group.stream())?;
                continue;
            }
            [TokenTree::Ident(word), TokenTree::Ident(next), rest @ ..] if word == "yield" => {
                match (next.to_string().as_str(), rest.first()) {
                    ("from", Some(items)) if starts_operand(items) => (next.span(), FROM),
                    ("return", Some(item)) if !is_punct(item, ';') => (next.span(), RETURN),
                    ("break", _) => (next.span(), BREAK),
                    _ => continue,
                }
            }
            [TokenTree::Ident(name), bang, TokenTree::Group(_), ..]
                if is_punct(bang, '!') && HELPERS.iter().any(|helper| name == helper) =>
            {
                let message = "a macro cannot `yield` for `generator!`, which runs before it: make \
                    it a generator, and write `for item in helper(…) { yield item; }`";
                (name.span(), message)
            }
            _ => continue,
        };
        return Err(Error::new(span, message));
    }
    Ok(())
}

fn starts_operand(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_)) && !is_word(token, "as")
}
