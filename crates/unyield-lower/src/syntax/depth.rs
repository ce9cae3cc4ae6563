//! Refuses code that nests so deeply that parsing it would overflow the compiler's stack.
//!
//! This runs before the parser, so it has only tokens to go on. Brackets nest, and so does a
//! chain such as `a + b + c`, `a.b().c()` or `else if … else if`, though at less cost.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::{Error, Result};

use crate::names::{is_group, is_punct, is_word};

const MOST_BRACKETS: usize = 64;
const MOST_LINKS: usize = 256;
const NESTING_WORDS: &str = "as return break yield if match while for";

pub fn check(tokens: TokenStream) -> Result<()> {
    check_inside(tokens, 0, Chains::default())
}

/// The two kinds of chain that lead to a token.
#[derive(Clone, Copy, Default)]
struct Chains {
    operators: usize,
    branches: usize,
}

fn check_inside(tokens: TokenStream, brackets: usize, outer: Chains) -> Result<()> {
    let mut chains = outer;
    let mut previous: Option<TokenTree> = None;
    let mut lists = BareLists::default();
    for token in tokens {
        lists.read(previous.as_ref(), &token);
        if ends_chain(previous.as_ref(), &token) && !lists.is_inside() {
            chains = outer;
        } else if is_word(&token, "if")
            && previous.as_ref().is_some_and(|last| is_word(last, "else"))
        {
            chains.branches += 1;
            chains.operators = outer.operators;
        } else if is_link(previous.as_ref(), &token) {
            chains.operators += 1;
        }

        if chains.operators > MOST_LINKS || chains.branches > MOST_LINKS {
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
            check_inside(group.stream(), brackets + 1, chains)?;
        }
        previous = Some(token);
    }
    Ok(())
}

/// The two lists whose commas have no brackets round them: `|a, b|` and `Map<K, V>`.
#[derive(Default)]
struct BareLists {
    in_parameters: bool,
    /// The last token was the first half of `a || b`.
    in_or: bool,
    angles: usize,
}

impl BareLists {
    fn is_inside(&self) -> bool {
        self.in_parameters || self.angles > 0
    }

    fn read(&mut self, previous: Option<&TokenTree>, token: &TokenTree) {
        let in_or = std::mem::take(&mut self.in_or);
        let TokenTree::Punct(punct) = token else {
            return;
        };
        let after = |wanted| previous.is_some_and(|previous| is_punct(previous, wanted));
        let word = match previous {
            Some(TokenTree::Ident(word)) => word.to_string(),
            _ => String::new(),
        };
        let starts_operand = matches!(previous, None | Some(TokenTree::Punct(_))) && !after('?')
            || ["move", "async", "return", "break", "yield"].contains(&word.as_str());
        match punct.as_char() {
            '|' if self.in_parameters => self.in_parameters = false,
            '|' if in_or => {}
            '|' if starts_operand => self.in_parameters = true,
            '|' => self.in_or = punct.spacing() == Spacing::Joint,
            '<' if after(':') || is_type_name(&word) => self.angles += 1,
            '>' if after('=') => *self = Self::default(),
            '>' if !after('-') => self.angles = self.angles.saturating_sub(1),
            ';' => *self = Self::default(),
            _ => {}
        }
    }
}

/// `Vec` or `T`, but not `limit` or `MAX`, after which `<` compares.
fn is_type_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && (word.len() == 1 || word.contains(char::is_lowercase))
}

/// Whether `token` ends a statement or a list item, or starts the one after a block.
fn ends_chain(previous: Option<&TokenTree>, token: &TokenTree) -> bool {
    let after_block = previous.is_some_and(|last| is_group(last, Delimiter::Brace));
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
        TokenTree::Ident(word) => NESTING_WORDS.split(' ').any(|keyword| word == keyword),
        TokenTree::Group(_) => matches!(previous, Some(TokenTree::Group(_))),
        TokenTree::Literal(_) => false,
    }
}
