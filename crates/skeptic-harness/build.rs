//! Gives skeptic the pages as a reader sees them. In `src/` it would find only includes.

use std::env;
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use book::selection::Selection;
use book::{Book, page, stem};

fn main() -> Result<()> {
    let book = Book::locate()?;
    for folder in ["src", "examples", "exercises"] {
        println!(
            "cargo::rerun-if-changed={}",
            book.root.join(folder).display()
        );
    }

    let out = Book::at(env::var("OUT_DIR")?);
    let mut pages = Vec::new();
    for path in Selection::everything(&book)?.pages {
        // tests/book.rs reports a page's problems. Here they would only stop the build.
        let rendered = page::render(&book, &path, &book.read(&path)?);
        // Test names come from the file name, and may not start with a digit.
        let name = format!("page-{}.md", stem(&path));
        out.write(&name, &rendered.markdown)?;
        // skeptic has Cargo watch this file. Written just now, it would always look changed.
        let page = out.root.join(name);
        let file = File::options().write(true).open(&page)?;
        file.set_modified(SystemTime::UNIX_EPOCH)?;
        pages.push(page);
    }
    ensure!(!pages.is_empty(), "there are no pages in src/");
    skeptic::generate_doc_tests(&pages);

    println!("cargo::rustc-env=RUSTC={}", wrapper(&out)?.display());
    Ok(())
}

/// Where Cargo will put this package's program: beside the `build` folder that holds `OUT_DIR`.
fn wrapper(out: &Book) -> Result<PathBuf> {
    let build = out
        .root
        .ancestors()
        .find(|folder| folder.ends_with("build"));
    let build = build.context("OUT_DIR is not in a `build` folder")?;
    Ok(build.with_file_name(format!("skeptic-rustc{}", env::consts::EXE_SUFFIX)))
}
