//! `{{#stepper EXAMPLE MACHINE [drop]}}`: its markup, and the `steps.json` that it plays back.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, Tag};
use rayon::prelude::*;
use recorder::{Machine, Recording, Toolchain};
use similar::TextDiff;

use crate::page::listing::{self, Kind, Listing};
use crate::page::{self, Block, Page, directive, excerpt};
use crate::problem::Problem;
use crate::selection::Selection;
use crate::{Book, process};

/// What a directive asks for.
#[derive(PartialEq)]
pub struct Stepper {
    example: String,
    machine: String,
    clean_up: bool,
}

impl Stepper {
    pub fn parse(arguments: &[&str]) -> Result<Self> {
        let ([example, machine] | [example, machine, "drop"]) = arguments else {
            bail!("write `{{{{#stepper EXAMPLE MACHINE}}}}`, with or without `drop` at the end");
        };
        Ok(Self {
            example: example.to_string(),
            machine: machine.to_string(),
            clean_up: arguments.len() == 3,
        })
    }

    fn path(&self, file: &str) -> String {
        format!("examples/{}/{file}", self.example)
    }

    /// A listing, a diagram and the output, which the theme's script brings to life.
    pub fn render(&self, page: &mut Page) -> Result<Block> {
        let source = excerpt::without_anchors(&page.read(&self.path("main.rs"))?);
        let machine = Machine {
            source: &source,
            name: &self.machine,
        };
        let diagram = match machine.generated_diagram()? {
            Some(diagram) => diagram,
            None => page.read(&self.path("machine.mmd"))?,
        };
        let steps = self.path("steps.json");
        let recording: Recording = (page.read(&steps))
            .and_then(|json| Ok(serde_json::from_str(&json)?))
            .with_context(|| format!("{steps} needs `cargo book bless {}`", self.example))?;
        recorder::check_transitions(&recording, &diagram).context(steps)?;

        let mut listing = |kind, file| -> Result<String> {
            let path = self.path(file);
            let text = page.read(&path)?;
            let listing = Listing {
                kind,
                name: &self.example,
                file: Some(&path),
                command: listing::cargo_run(&self.example),
                lines: excerpt::all(&text, true),
            };
            Ok(listing.of_example(page))
        };
        let body = [
            listing(Kind::Rust, "main.rs")?,
            listing::fence("mermaid", &diagram),
            listing(Kind::Output, "output.txt")?,
            // As an attribute, no text of the program can be taken for markup.
            format!(
                "<div hidden data-recording=\"{}\"></div>",
                page::escape(&serde_json::to_string(&recording)?)
            ),
        ];
        Ok(Block::Figure {
            class: "stepper",
            body: body.join("\n\n"),
        })
    }

    /// Runs the example, and returns what `steps.json` should hold.
    fn record(&self, book: &Book) -> Result<String> {
        let path = self.path("main.rs");
        // Lines are counted as the page shows them.
        let source = excerpt::without_anchors(&book.read(&path)?);
        let machine = Machine {
            source: &source,
            name: &self.machine,
        };
        let output = book.read(&self.path("output.txt"))?;
        let recording = machine.record(&output, self.clean_up, &AsExample { book, path })?;
        Ok(serde_json::to_string_pretty(&recording)? + "\n")
    }
}

/// Records each selected stepper again, and reports those whose `steps.json` differs.
pub fn check(book: &Book, selection: &Selection) -> Result<Vec<Problem>> {
    each(book, selection, |path, fresh| {
        let stored = book.read(path)?;
        ensure!(
            stored == fresh,
            "it is stale; `cargo book bless` records it again\n{}",
            TextDiff::from_lines(&*stored, fresh)
                .unified_diff()
                .header("stored", "recorded")
        );
        Ok(())
    })
}

/// Rewrites the `steps.json` of each selected stepper.
pub fn bless(book: &Book, selection: &Selection) -> Result<Vec<Problem>> {
    each(book, selection, |path, fresh| {
        if book.write(path, fresh)? {
            println!("wrote {path}");
        }
        Ok(())
    })
}

/// Calls `work` with the path of each selected `steps.json`, and a fresh recording for it.
fn each(
    book: &Book,
    selection: &Selection,
    work: impl Fn(&str, &str) -> Result<()> + Sync,
) -> Result<Vec<Problem>> {
    let steppers = on_pages(book)?;
    let problems = selection.folders.par_iter().filter_map(|folder| {
        let path = format!("{folder}/steps.json");
        let mut askers = steppers.iter().filter(|it| it.path("steps.json") == path);
        let mut handle = || match askers.next() {
            None if book.has(&path) => bail!("no page has a stepper for it"),
            None => Ok(()),
            Some(first) if askers.all(|other| other == first) => work(&path, &first.record(book)?),
            Some(_) => bail!("the pages ask for two different steppers of one example"),
        };
        let cause = handle().err()?;
        Some(Problem::new(&path, None, cause))
    });
    Ok(problems.collect())
}

/// A malformed directive is passed over here: rendering its page reports it.
fn on_pages(book: &Book) -> Result<Vec<Stepper>> {
    let mut steppers = Vec::new();
    for path in Selection::everything(book)?.pages {
        let text = book.read(&path)?;
        for (event, span) in page::events(&text) {
            if event == Event::Start(Tag::Paragraph)
                && let Some(["stepper", arguments @ ..]) = directive::words(&text[span]).as_deref()
            {
                steppers.extend(Stepper::parse(arguments));
            }
        }
    }
    Ok(steppers)
}

/// Builds and runs the instrumented copy just as the example at `path` is.
struct AsExample<'a> {
    book: &'a Book,
    path: String,
}

impl Toolchain for AsExample<'_> {
    fn compile(&self, source: &str) -> Result<PathBuf> {
        Ok(self.book.compile(&self.path, source)?.executable)
    }

    fn run(&self, program: &mut Command) -> Result<String> {
        process::stdout_of(program, self.book.time_limit)
    }
}
