//! The machines of a source file, for people: as formatted Rust, and as mermaid diagrams.

mod diagram;
mod find;
mod tidy;

use std::ops::Range;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Result};

use self::find::Generator;
use crate::desugar;
use crate::emit::{self, Plan, Purpose};

/// The machine of `function`. With no function, the whole file, with every generator expanded.
pub fn expand(source: &str, function: Option<&str>) -> Result<String> {
    let Some(name) = function else {
        return expand_in_file(source, None);
    };
    let machines = chosen(source, Some(name))?
        .into_iter()
        .map(|generator| machine(&generator, Purpose::Read));
    Ok(machines.collect::<Result<Vec<_>>>()?.join("\n"))
}

/// The file as it is, except that `function`, or every generator, is replaced by its machine.
pub fn expand_in_file(source: &str, function: Option<&str>) -> Result<String> {
    replace(source, function, Purpose::Read)
}

/// The file, with `function` replaced by a machine that reports to the book's recorder.
pub fn trace(source: &str, function: &str) -> Result<String> {
    let last_line = chosen(source, Some(function))?[0].last_line();
    let traced = replace(source, Some(function), Purpose::Trace)?;
    Ok(format!(
        "{traced}\nconst PROBE_LAST_LINE: usize = {last_line};\n"
    ))
}

/// The state diagram of `function`. With no function, those of all, each after a comment.
pub fn diagram(source: &str, function: Option<&str>) -> Result<String> {
    let generators = chosen(source, function)?;
    let draw = |generator: &Generator| {
        let mut function = generator.parse()?;
        desugar::body(
            &mut function.body,
            &function.parameters,
            &mut function.names,
        )?;
        let diagram = diagram::draw(&Plan::new(&mut function, Purpose::Read));
        Ok(if generators.len() > 1 {
            format!("%% {}\n{diagram}", generator.path())
        } else {
            diagram
        })
    };
    Ok(generators
        .iter()
        .map(draw)
        .collect::<Result<Vec<_>>>()?
        .join("\n"))
}

/// The generators that go by `name`, or all of them. There is at least one.
fn chosen(source: &str, name: Option<&str>) -> Result<Vec<Generator>> {
    let mut generators = find::generators(source)?;
    let known: Vec<String> = generators
        .iter()
        .map(|generator| format!("`{}`", generator.path()))
        .collect();
    generators.retain(|generator| name.is_none_or(|name| generator.is_called(name)));
    let message = match name {
        _ if !generators.is_empty() => return Ok(generators),
        Some(name) if !known.is_empty() => format!(
            "no generator is called `{name}`; the file has {}",
            known.join(", ")
        ),
        _ => "the file has no `generator!`".to_owned(),
    };
    Err(Error::new(Span::call_site(), message))
}

fn machine(generator: &Generator, purpose: Purpose) -> Result<String> {
    let function = generator.parse()?;
    format(emit::function(function, &quote!(unyield), purpose)?)
}

fn format(item: TokenStream) -> Result<String> {
    let mut file = syn::parse2(item.clone())?;
    tidy::file(&mut file);
    let mut text = prettyplease::unparse(&file);
    // The macro spells these out in case they have been shadowed, which a file shows plainly.
    for name in [
        "option::Option::",
        "result::Result::",
        "clone::",
        "default::",
        "iter::",
    ] {
        let path = format!("::core::{name}");
        if !item.to_string().contains(&format!("\"{path}")) {
            text = text.replace(&path, "");
        }
    }
    // An arm need not use all that it restores.
    Ok(format!("#[allow(unused)]\n{text}"))
}

fn replace(source: &str, name: Option<&str>, purpose: Purpose) -> Result<String> {
    let generators = chosen(source, name)?;
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for call in generators.chunk_by(|a, b| a.call == b.call) {
        let margin: String = source[..call[0].call.start]
            .chars()
            .rev()
            .take_while(|c| matches!(c, ' ' | '\t'))
            .collect();
        let machines = call.iter().map(|generator| machine(generator, purpose));
        let machines = machines.collect::<Result<Vec<_>>>()?.join("\n");
        // Indenting would change a string that spans lines.
        let margin = if call.iter().any(Generator::has_multiline_literal) {
            ""
        } else {
            &margin
        };
        let machines = machines.trim_end().replace('\n', &format!("\n{margin}"));
        if call.len() == call[0].functions_in_call {
            edits.push((call[0].call.clone(), machines));
        } else {
            edits.push((
                call[0].call.start..call[0].call.start,
                format!("{machines}\n\n{margin}"),
            ));
            edits.extend(
                call.iter()
                    .map(|generator| (generator.range(), String::new())),
            );
        }
    }

    let mut file = source.to_owned();
    for (range, text) in edits.into_iter().rev() {
        file.replace_range(range, &text);
    }
    Ok(file)
}
