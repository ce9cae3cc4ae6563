//! Directives: `{{#name arguments}}`, alone in a paragraph.

use anyhow::{Context, Result, bail};

use super::listing::{Kind, Listing};
use super::{Block, Page, excerpt, machine};
use crate::stepper::Stepper;

pub fn expand(page: &mut Page, source: &str) -> Result<Block> {
    let words =
        words(source).context("a directive stands alone, with a blank line before and after")?;
    // To add a directive, add an arm here and a row to docs/contributing.md.
    match words[..] {
        ["bench", view] => crate::bench::render(page.book, view),
        ["diagram", example, function] => machine::diagram(page, example, function),
        ["exercise", name] => exercise(page, name),
        ["machine", example, function] => machine::listing(page, example, function),
        ["stepper", ref arguments @ ..] => Stepper::parse(arguments)?.render(page),
        ["include" | "rustdoc_include", ..] => bail!("an include belongs inside a fence"),
        _ => bail!("unknown directive, or wrong arguments: `{source}`"),
    }
}

/// The words between `{{#` and `}}`, if `source` is one directive and nothing else.
pub fn words(source: &str) -> Option<Vec<&str>> {
    let inside = source.trim().strip_prefix("{{#")?.strip_suffix("}}")?;
    (!inside.contains("}}")).then(|| inside.split_whitespace().collect())
}

/// The starter and the expected output, with the hint and the solution folded away.
fn exercise(page: &mut Page, name: &str) -> Result<Block> {
    let mut listing = |kind, file: &str| -> Result<String> {
        let path = format!("exercises/{name}/{file}");
        let source = page.read(&path)?;
        let anchor = excerpt::anchors(&source).contains(&"exercise");
        let lines = excerpt::select(&source, anchor.then_some("exercise"));
        let listing = Listing {
            kind,
            name,
            file: Some(&path),
            command: format!("cargo book exercise {name}"),
            lines: lines.with_context(|| path.clone())?,
        };
        Ok(listing.of_exercise())
    };
    let starter = listing(Kind::UnfinishedRust, "starter.rs")?;
    let output = listing(Kind::Output, "output.txt")?;
    let solution = listing(Kind::Rust, "solution.rs")?;
    let hint = page.read(&format!("exercises/{name}/hint.md"))?;
    let attempt = crate::exercise::attempt_path(name);
    Ok(Block::Markdown(format!(
        "<div class=\"exercise\">\n\n{starter}\n\n\
         `cargo book exercise {name}` copies this starter to `{attempt}`. Edit the copy, \
         and run the command again to check it. It should print:\n\n{output}\n\n\
         <details class=\"hint\"><summary>Show a hint</summary>\n\n{hint}\n\n</details>\n\
         <details class=\"solution\"><summary>Show a solution</summary>\n\n{solution}\n\n\
         </details>\n</div>"
    )))
}
