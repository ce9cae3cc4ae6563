//! Puts machines in the place of their generators, and leaves the rest of the file as it is.

use std::ops::Range;

use syn::Result;

use super::as_written;
use super::find::{Found, Generator};
use crate::names::leaves;

/// Makes the text that is to stand for a generator.
pub type Lower<'a> = &'a dyn Fn(&Generator) -> Result<String>;

impl Found<'_> {
    /// The machine of `generator`, with the generators in its body expanded too.
    pub fn whole_machine(&self, generator: &Generator, lower: Lower) -> Result<String> {
        let mut nested = self.generators.clone();
        nested.retain(|other| generator.holds(other));
        // Only an error in the original has a place in the file.
        let alone = lower(generator)?;
        if nested.is_empty() {
            return Ok(alone);
        }
        let text = self.splice(generator.range(), &nested, &as_written)?;
        let mut expanded = generator.clone();
        expanded.tokens = text.parse()?;
        lower(&expanded)
    }

    /// The bytes `range` of the file, with each of `all` replaced by its machine.
    pub fn splice(&self, range: Range<usize>, all: &[Generator], lower: Lower) -> Result<String> {
        let source = self.source;
        let mut outermost: Vec<&Generator> = all.iter().collect();
        outermost.dedup_by(|later, earlier| earlier.holds(later));

        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for call in outermost.chunk_by(|a, b| a.call == b.call) {
            let bytes = call[0].call.clone();
            let pieces = call.iter().map(|one| self.whole_machine(one, lower));
            let pieces = pieces.collect::<Result<Vec<_>>>()?;
            // The call's `#[cfg]` stays before the first piece. Each other one needs its own.
            let mut between = "\n".to_owned();
            for attribute in &call[0].attributes {
                between += &format!("{}\n", &source[attribute.clone()]);
            }
            let mut text = pieces.join(&between);
            let replaced = if call.len() == call[0].functions_in_call {
                text.truncate(text.trim_end().len());
                bytes.clone()
            } else {
                text += &between;
                edits.extend(call.iter().map(|moved| (moved.range(), String::new())));
                bytes.start..bytes.start
            };
            // Indenting would change a string that spans lines.
            let mut tokens = call.iter().flat_map(|one| leaves(one.tokens.clone()));
            if !tokens.any(|token| token.to_string().contains('\n')) {
                let line = source[..bytes.start].trim_end_matches([' ', '\t']).len();
                text = text.replace('\n', &format!("\n{}", &source[line..bytes.start]));
            }
            edits.push((replaced, text));
        }
        edits.sort_by_key(|(edited, _)| edited.start);
        let mut text = source[..range.end].to_owned();
        for (edited, new) in edits.into_iter().rev() {
            text.replace_range(edited, &new);
        }
        Ok(text.split_off(range.start))
    }
}
