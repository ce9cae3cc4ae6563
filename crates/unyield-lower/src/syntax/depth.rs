//! Refuses code that nests so deeply that parsing it would overflow the compiler's stack.
//!
//! This runs before the parser, so it has only tokens to go on. Brackets nest, and so does a
//! chain such as `a + b + c`, `a.b().c()` or `else if … else if`, though at less cost.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::{Error, Result};

const MOST_BRACKETS: usize = 64;
const MOST_LINKS: usize = 256;

pub fn check(tokens: TokenStream) -> Result<()> {
    check_inside(tokens, 0, 0)
}

fn check_inside(tokens: TokenStream, brackets: usize, outer_links: usize) -> Result<()> {
    let mut links = outer_links;
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        if ends_chain(previous.as_ref(), &token) {
            links = outer_links;
        } else if is_link(previous.as_ref(), &token) {
            links += 1;
        }
        if links > MOST_LINKS {
            let message = format!(
                "this chains more than {MOST_LINKS} operators, calls or `else if`s: \
                 split it with `let`, or use `match`"
            );
            return Err(Error::new(token.span(), message));
        }
        if let TokenTree::Group(group) = &token {
            if brackets == MOST_BRACKETS {
                let message = format!(
                    "this is nested more than {MOST_BRACKETS} deep: move part of it to a function"
                );
                return Err(Error::new(group.span_open(), message));
            }
            check_inside(group.stream(), brackets + 1, links)?;
        }
        previous = Some(token);
    }
    Ok(())
}

/// Whether `token` ends a statement or a list item, or starts the one after a block.
fn ends_chain(previous: Option<&TokenTree>, token: &TokenTree) -> bool {
    let after_block =
        matches!(previous, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
    match token {
        TokenTree::Punct(punct) => {
            matches!(punct.as_char(), ';' | ',')
                || after_block && matches!(punct.as_char(), '\'' | '#')
        }
        TokenTree::Ident(word) => after_block && word != "else" && word != "as",
        _ => after_block,
    }
}

fn is_link(previous: Option<&TokenTree>, token: &TokenTree) -> bool {
    match token {
        // Attributes are a list, and documentation is made of many.
        TokenTree::Punct(punct) if punct.as_char() == '#' => false,
        // `==` or `::` is one operator, but `&&` or `!!` may be two.
        TokenTree::Punct(punct) => {
            punct.spacing() == Spacing::Alone || "&*!-|?<.".contains(punct.as_char())
        }
        TokenTree::Ident(word) => [
            "else", "as", "return", "break", "yield", "if", "match", "while", "for",
        ]
        .iter()
        .any(|keyword| word == keyword),
        TokenTree::Group(_) => matches!(previous, Some(TokenTree::Group(_))),
        TokenTree::Literal(_) => false,
    }
}
