//! The `$RUSTC` that skeptic runs. Left to itself, skeptic would compile a listing as edition
//! 2021, link it with every crate in sight, ignore `compile_fail`, and wait for ever on a hang.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};
use book::Book;
use book::check::programs::{Language, Source, sources};
use book::page::excerpt::without_anchors;
use book::rust::Program;
use book::selection::Selection;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let listing = arguments.first().map(Path::new);
    let Some(listing) = listing.filter(|path| path.ends_with("test.rs")) else {
        // A question from Cargo or skeptic, such as `rustc -vV`.
        let status = Command::new("rustc").args(&arguments).status()?;
        return Ok(ExitCode::from(u8::from(!status.success())));
    };

    let book = Book::locate()?;
    let listing = fs::read_to_string(listing)?;
    let program = match origin(&book, &listing)? {
        Some(source) => from_file(&book, &source).context(source.path)?,
        None => generated(&book, &listing).context("a generated listing")?,
    };

    // A `no_run` listing has no `-o`.
    let mut after_flag = arguments.iter().skip_while(|argument| *argument != "-o");
    if let Some(output) = after_flag.nth(1) {
        fs::copy(&program.executable, output)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The file that this listing is, hidden lines included. Compiling the listing under that name
/// makes errors point into the file, and lets all its listings share one executable.
fn origin(book: &Book, listing: &str) -> Result<Option<Source>> {
    let sources = sources(book, &Selection::everything(book)?, ".rs");
    Ok(sources.into_iter().find(|source| {
        let text = book.read(&source.path);
        text.is_ok_and(|text| without_anchors(&text).trim() == listing.trim())
    }))
}

fn from_file(book: &Book, source: &Source) -> Result<Program> {
    source.check(book, Language::Rust)?;
    if source.must_fail() {
        // It failed as it must, but skeptic passes a listing only if it gets a program to run.
        return book.compile("empty.rs", "fn main() {}");
    }
    book.compile(&source.path, &book.read(&source.path)?)
}

fn generated(book: &Book, listing: &str) -> Result<Program> {
    let program = book.compile("listing.rs", listing)?;
    book.run(&program)?;
    Ok(program)
}
