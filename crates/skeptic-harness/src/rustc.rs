//! The `$RUSTC` that skeptic runs. Left to itself, skeptic would compile a listing as edition
//! 2021, link it with every crate in sight, ignore `compile_fail`, and wait for ever on a hang.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use book::Book;
use book::page::excerpt::without_anchors;
use book::rust::error_codes;

fn main() -> Result<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let listing = arguments.first().map(Path::new);
    let Some(listing) = listing.filter(|path| path.ends_with("test.rs")) else {
        // A question from Cargo or skeptic, such as `rustc -vV`.
        let status = Command::new("rustc").args(&arguments).status()?;
        return Ok(ExitCode::from(u8::from(!status.success())));
    };

    // A `no_run` listing has no `-o`.
    let output = arguments
        .iter()
        .skip_while(|argument| *argument != "-o")
        .nth(1);
    let book = Book::locate()?;
    let source = fs::read_to_string(listing)?;
    let source = match must_fail(&book, &source)? {
        Some(folder) => {
            expect_errors(&book, &folder, &source).with_context(|| format!("{folder}/fail.rs"))?;
            // skeptic passes a listing only if it gets a program to run.
            "fn main() {}"
        }
        None => &source,
    };

    let about = source.trim_start().lines().next().unwrap_or_default();
    let context = || format!("the listing that starts `{about}`");
    let program = book.compile("listing.rs", source).with_context(context)?;
    if let Some(output) = output {
        book.run(&program).with_context(context)?;
        fs::copy(&program.executable, output)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The example whose `fail.rs` this listing is, if any.
fn must_fail(book: &Book, source: &str) -> Result<Option<String>> {
    let mut folders = book.folders("examples")?.into_iter();
    Ok(folders.find(|folder| {
        let failing = book.read(&format!("{folder}/fail.rs"));
        failing.is_ok_and(|failing| without_anchors(&failing).trim() == source.trim())
    }))
}

fn expect_errors(book: &Book, folder: &str, source: &str) -> Result<()> {
    let expected = book.read(&format!("{folder}/error.txt"))?;
    let actual = book.compile_errors(source)?;
    ensure!(
        error_codes(&actual) == error_codes(&expected),
        "its errors are not those in error.txt\n{actual}"
    );
    Ok(())
}
