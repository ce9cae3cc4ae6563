//! Finds the `generator!` calls of a file.
//!
//! It reads tokens, without recursion, so nothing outside a generator can be too deep for it.

use std::ops::Range;

use proc_macro2::{Delimiter, Ident, LexError, TokenStream, TokenTree};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Error, Item, Path, Result, Type};

use crate::names::{is_punct, is_word, spelling};
use crate::syntax;

pub struct Found<'a> {
    pub source: &'a str,
    /// In source order, so one that is nested comes after the one that holds it.
    pub generators: Vec<Generator>,
}

#[derive(Clone)]
pub struct Generator {
    pub tokens: TokenStream,
    /// What it is in, and then its own name. Each has its spellings, plainest first.
    path: Vec<Vec<String>>,
    /// The bytes of the macro call that holds it.
    pub call: Range<usize>,
    /// The bytes of each attribute on that call, such as `#[cfg]`.
    pub attributes: Vec<Range<usize>>,
    pub functions_in_call: usize,
}

impl Generator {
    pub fn path(&self) -> String {
        let names: Vec<&str> = self.path.iter().map(|names| names[0].as_str()).collect();
        names.join("::")
    }

    /// A name that tells it from the rest of `all`. The last resort is `Tree::walk#2`.
    pub fn name_among(&self, all: &[Generator]) -> String {
        let twins = || all.iter().filter(|other| other.path() == self.path());
        let in_full = self.path.iter().flat_map(|names| names.last().cloned());
        let in_full = in_full.collect::<Vec<_>>().join("::");
        if twins().count() == 1 {
            self.path()
        } else if twins().filter(|twin| twin.is_called(&in_full)).count() == 1 {
            in_full
        } else {
            let so_far = twins().filter(|twin| twin.range().start <= self.range().start);
            format!("{}#{}", self.path(), so_far.count())
        }
    }

    /// `walk`, `Tree::walk`, `Walk::walk` and `<Tree as Walk>::walk` may all name one method.
    pub fn is_called(&self, name: &str) -> bool {
        let mut path = self.path.iter().rev();
        let mut parts = name.rsplit("::").map(|part| part.replace("r#", ""));
        parts.all(|part| path.next().is_some_and(|names| names.contains(&part)))
    }

    pub fn holds(&self, other: &Generator) -> bool {
        self.range().contains(&other.call.start)
    }

    pub fn range(&self) -> Range<usize> {
        self.tokens.span().byte_range()
    }
}

pub fn generators(source: &str) -> Result<Found<'_>> {
    // A script's first line is not Rust. As a comment, it keeps every position.
    let rust = source.replacen("#!/", "// ", usize::from(source.starts_with("#!/")));
    let file: TokenStream = rust.parse().map_err(|error| unreadable(source, &error))?;
    let mut generators = Vec::new();
    let mut pending = vec![(file, Vec::new())];
    while let Some((tokens, path)) = pending.pop() {
        for item in items(tokens) {
            let attributes = item.chunks(2).take_while(|pair| is_punct(&pair[0], '#'));
            let attributes: Vec<Range<usize>> = attributes.map(bytes).collect();
            let rest = item.get(2 * attributes.len()..).unwrap_or_default();
            let functions = functions_in(rest, source);
            for tokens in &functions {
                let own_name = name(tokens).map(|name| vec![spelling(&name)]);
                let path = [&path[..], own_name.as_slice()].concat();
                pending.push((tokens.clone(), path.clone()));
                generators.push(Generator {
                    tokens: tokens.clone(),
                    path,
                    call: bytes(rest),
                    attributes: attributes.clone(),
                    functions_in_call: functions.len(),
                });
            }
            if functions.is_empty() && !rest.iter().any(|token| is_word(token, "macro_rules")) {
                let path = [&path[..], scope_names(rest).as_slice()].concat();
                for token in rest {
                    if let TokenTree::Group(group) = token {
                        pending.push((group.stream(), path.clone()));
                    }
                }
            }
        }
    }
    generators.sort_by_key(|found| found.range().start);
    Ok(Found { source, generators })
}

/// Cuts after each semicolon, each block and each inner attribute.
fn items(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut items: Vec<Vec<TokenTree>> = Vec::new();
    for token in tokens {
        let is_over = |item: &[TokenTree]| match item {
            [hash, bang, _] if is_punct(hash, '#') && is_punct(bang, '!') => true,
            [.., TokenTree::Group(block)] => {
                block.delimiter() == Delimiter::Brace && !is_punct(&token, ';')
            }
            _ => item.last().is_some_and(|last| is_punct(last, ';')),
        };
        match items.last_mut() {
            Some(item) if !is_over(item) => item.push(token),
            _ => items.push(vec![token]),
        }
    }
    items
}

/// The functions in `item`, if it calls a macro that is, or was imported as, `generator`.
fn functions_in(item: &[TokenTree], source: &str) -> Vec<TokenStream> {
    let mut call = item.iter().skip_while(|token| !is_punct(token, '!'));
    let path = item.iter().take_while(|token| !is_punct(token, '!'));
    let (Some(TokenTree::Ident(called)), Some(TokenTree::Group(input))) =
        (path.last(), call.nth(1))
    else {
        return Vec::new();
    };
    let is_named = called == "generator" || source.contains(&format!("generator as {called}"));
    if is_named && (name(&input.stream()).is_some() || is_word(&item[0], "unyield")) {
        return syntax::split_functions(input.stream());
    }
    Vec::new()
}

/// The spellings of `item` in a path, if it is a module, a trait or an `impl`.
fn scope_names(item: &[TokenTree]) -> Option<Vec<String>> {
    let (_, header) = item.split_last()?;
    let emptied = quote!(#(#header)* {});
    syntax::check_depth(emptied.clone()).ok()?;
    let last_name = |path: &Path| path.segments.last().map(|last| spelling(&last.ident));
    match syn::parse2(emptied).ok()? {
        Item::Mod(module) => Some(vec![spelling(&module.ident)]),
        Item::Trait(definition) => Some(vec![spelling(&definition.ident)]),
        Item::Impl(block) => {
            let ty = match &*block.self_ty {
                Type::Path(ty) => last_name(&ty.path)?,
                ty => quote!(#ty).to_string(),
            };
            Some(match block.trait_.and_then(|(path, _)| last_name(&path)) {
                Some(name) => vec![ty.clone(), name.clone(), format!("<{ty} as {name}>")],
                None => vec![ty],
            })
        }
        _ => None,
    }
}

fn bytes(tokens: &[TokenTree]) -> Range<usize> {
    quote!(#(#tokens)*).span().byte_range()
}

/// The word after `fn`.
fn name(function: &TokenStream) -> Option<Ident> {
    let tokens = function.clone().into_iter();
    match tokens.skip_while(|token| !is_word(token, "fn")).nth(1)? {
        TokenTree::Ident(name) => Some(name),
        _ => None,
    }
}

/// The lexer tells where it stopped, and not why.
fn unreadable(source: &str, error: &LexError) -> Error {
    let span = error.span();
    let line = source.lines().nth(span.start().line.saturating_sub(1));
    let mut rest = line.unwrap_or_default().chars().skip(span.start().column);
    let control = rest.clone().find(|next| next.is_control() && *next != '\t');
    let message = match (control, rest.next()) {
        (Some('\r'), _) => "a line ends in a bare carriage return: save the file with LF or CRLF",
        (Some(control), _) => &format!("this line has the control character {control:?}"),
        (_, Some('(' | '[' | '{')) => "this bracket, or one inside it, is not closed",
        (_, Some(')' | ']' | '}')) => "this bracket matches none that is open",
        _ => "this is not Rust, or starts a string or a comment that is not closed",
    };
    Error::new(span, message)
}

/// `syn` gives the end of its input no place, so this blames the last token.
pub fn placed(error: Error, tokens: &TokenStream) -> Error {
    match tokens.clone().into_iter().last() {
        Some(last) if error.span().source_text().is_none() => Error::new(last.span(), error),
        _ => error,
    }
}
