//! What the book's playground shows for a file. Internal.
//!
//! The book calls [`lower`] for its examples as it is built, and the page calls it as WebAssembly.

mod bare;
#[cfg(target_family = "wasm")]
mod exports;

use std::ops::Range;

use serde_json::{Value, json};
use unyield_lower::view::{self, Lowering};

use crate::bare::Wrapped;

/// The `Lowered` of `theme/js/globals.d.ts`. Its machine is that of the generator called `name`, or
/// else of the one on `line`, or else of the first.
pub fn lower(source: &str, name: &str, line: usize) -> Value {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let file = File {
        wrapped: Wrapped::new(&source),
        source,
    };
    let generators = match view::names(&file.wrapped.text) {
        Ok(generators) => generators,
        Err(error) => return json!({ "errors": file.faults(error) }),
    };
    if generators.is_empty() {
        let message = "no function here has a `yield`";
        return json!({ "errors": [{ "message": message, "place": null }] });
    }

    let (chosen, bytes) = file.choose(&generators, name, line);
    let mut machine = Value::Null;
    let mut errors = Vec::new();
    for (name, _) in &generators {
        if let Err(error) = view::expand(&file.wrapped.text, Some(name)) {
            // A generator also has the errors of those that are nested in it.
            let mut faults = file.faults(error);
            faults.retain(|fault| !errors.contains(fault));
            errors.extend(faults);
        } else if name == chosen {
            match file.machine(name) {
                Ok(made) => machine = made,
                Err(error) => errors.extend(file.faults(error)),
            }
        }
    }
    json!({
        "names": generators.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "chosen": { "name": chosen, "line": file.line_at(bytes.start) },
        "machine": machine,
        "errors": errors,
    })
}

/// A generator's name, and its bytes in the wrapped text.
type Named = (String, Range<usize>);

struct File {
    /// What the reader typed.
    source: String,
    wrapped: Wrapped,
}

impl File {
    fn choose<'a>(&self, generators: &'a [Named], wanted: &str, line: usize) -> &'a Named {
        let whole = generators.iter().find(|(name, _)| name == wanted);
        // An address may have a method's name without its type's.
        let ending = format!("::{wanted}");
        let method = generators.iter().find(|(name, _)| name.ends_with(&ending));
        // The last is the innermost.
        let on_line = generators.iter().rfind(|(_, bytes)| {
            (self.line_at(bytes.start)..=self.line_at(bytes.end)).contains(&line)
        });
        whole.or(method).or(on_line).unwrap_or(&generators[0])
    }

    fn machine(&self, name: &str) -> syn::Result<Value> {
        let text = &self.wrapped.text;
        let code = |lowering| match view::expand_as(text, name, lowering) {
            Ok(rust) => json!({ "rust": rust }),
            Err(error) => json!({ "refusals": self.faults(error) }),
        };
        let lowering = match view::lowering(text, name)? {
            Lowering::Pinned => "default",
            Lowering::Heapless => "heapless",
        };
        Ok(json!({
            "diagram": view::diagram(text, Some(name))?,
            "saved": view::explain(text, Some(name))?,
            "lowering": lowering,
            "code": { "default": code(Lowering::Pinned), "heapless": code(Lowering::Heapless) },
        }))
    }

    /// What the reader typed before a byte of the wrapped text.
    fn before(&self, offset: usize) -> &str {
        &self.source[..self.wrapped.offset_in_source(offset)]
    }

    fn line_at(&self, offset: usize) -> usize {
        self.before(offset).split('\n').count()
    }

    /// Lines and columns count from 1, as the `unyield` command's do.
    fn faults(&self, errors: syn::Error) -> Vec<Value> {
        let fault = |error: syn::Error| {
            let place = error.span().source_text().map(|_| {
                let offset = error.span().byte_range().start;
                let on_its_line = self.before(offset).chars().rev().take_while(|c| *c != '\n');
                json!({ "line": self.line_at(offset), "column": on_its_line.count() + 1 })
            });
            json!({ "message": error.to_string(), "place": place })
        };
        errors.into_iter().map(fault).collect()
    }
}

#[cfg(test)]
mod tests;
