//! Instruments a `generator!` function with calls to `probe_generator`.

use std::cell::Cell;

use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use unyield_lower::view;

use crate::tracer;

const PROBE: &str = include_str!("probe_generator.rs");

pub fn instrument(source: &str, name: &str) -> Result<String> {
    let last_line = Cell::new(0);
    let traced = view::replace(&note_finally_blocks(source)?, name, |plan| {
        last_line.set(plan.function.body.brace_token.span.close().end().line);
        tracer::lower(plan)
    })?;
    let last_line = last_line.get();
    Ok(format!(
        "{traced}\nconst PROBE_LAST_LINE: usize = {last_line};\nmod probe_generator {{\n{PROBE}}}\n\
         use probe_generator::{{created, has_destructor, recorded, suspended}};\n"
    ))
}

/// Makes each `finally` block say when it runs. No line changes its number.
fn note_finally_blocks(source: &str) -> Result<String> {
    let mut noted = source.to_owned();
    for block in finally_blocks(syn::parse_str(source)?).iter().rev() {
        let (first, last) = (block.span().start().line, block.span().end().line);
        let name = format!("the finally at line {first}");
        let note = format!("crate::probe::in_finally({name:?}, {first}, {last});");
        noted.insert_str(block.span_open().byte_range().end, &note);
    }
    Ok(noted)
}

/// In the order in which they open.
fn finally_blocks(tokens: TokenStream) -> Vec<Group> {
    let mut blocks = Vec::new();
    let mut after_finally = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            if after_finally && group.delimiter() == Delimiter::Brace {
                blocks.push(group.clone());
            }
            blocks.extend(finally_blocks(group.stream()));
        }
        after_finally = matches!(token, TokenTree::Ident(word) if word == "finally");
    }
    blocks
}
