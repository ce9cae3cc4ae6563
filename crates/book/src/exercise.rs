//! A reader's attempt at an exercise. It lives in `attempts/`, which Git and the tests ignore.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::problem::expect_text;
use crate::{Book, stem};

/// Short, because an attempt that collects an endless iterator fills memory while it runs.
const TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Debug, PartialEq)]
pub enum Progress {
    /// There was no attempt, so the starter was copied.
    Started,
    Solved,
}

pub fn names(book: &Book) -> Result<Vec<String>> {
    let folders = book.folders("exercises")?;
    Ok(folders.iter().map(|path| stem(path).to_owned()).collect())
}

pub fn attempt_path(name: &str) -> String {
    format!("attempts/{name}.rs")
}

/// Starts an attempt, or checks the one that is there. Never writes to an existing file.
pub fn attempt(book: &Book, name: &str) -> Result<Progress> {
    let names = names(book)?;
    ensure!(
        names.iter().any(|known| known == name),
        "there is no exercise `{name}`. The exercises are:\n  {}",
        names.join("\n  ")
    );

    let path = attempt_path(name);
    let starter = book.read(&format!("exercises/{name}/starter.rs"))?;
    fs::create_dir_all(book.root.join("attempts")).context("cannot create attempts/")?;
    match File::create_new(book.root.join(&path)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            check(book, name, &path).with_context(|| format!("{path} is not right yet"))?;
            Ok(Progress::Solved)
        }
        file => {
            let starter = crate::page::excerpt::without_anchors(&starter);
            file.and_then(|mut file| file.write_all(starter.as_bytes()))
                .with_context(|| format!("cannot write {path}"))?;
            Ok(Progress::Started)
        }
    }
}

fn check(book: &Book, name: &str, path: &str) -> Result<()> {
    let book = Book {
        time_limit: book.time_limit.min(TIME_LIMIT),
        ..book.clone()
    };
    let expected = format!("exercises/{name}/output.txt");
    expect_text(&expected, &book.read(&expected)?, &book.output_of(path)?)
}
