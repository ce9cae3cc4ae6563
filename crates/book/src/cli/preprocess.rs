//! The mdBook preprocessor: the book comes in on stdin, and goes out rendered on stdout.

use std::{fs, io};

use anyhow::{Context, Result};
use book::{Book, cargo, normalise, page, problem};
use mdbook_mermaid::Mermaid;
use mdbook_preprocessor::Preprocessor;

/// Too large to commit. The theme loads it only on pages that have a diagram.
const MERMAID: &str = "theme/vendor/mermaid.min.js";

pub fn run(book: &Book, draft: bool) -> Result<()> {
    let (context, mut chapters) = mdbook_preprocessor::parse_input(io::stdin().lock())?;

    let mut problems = Vec::new();
    chapters.for_each_chapter_mut(|chapter| {
        if let Some(path) = &chapter.source_path {
            let path = format!("src/{}", path.display());
            let rendered = page::render(book, &path, &normalise(&chapter.content));
            chapter.content = rendered.markdown;
            problems.extend(rendered.problems);
        }
    });
    match problem::report(problems) {
        Err(problems) if draft => eprintln!("warning: {problems}"),
        result => result?,
    }

    copy_mermaid(book)?;
    let chapters = Mermaid.run(&context, chapters)?;
    Ok(serde_json::to_writer(
        io::BufWriter::new(io::stdout().lock()),
        &chapters,
    )?)
}

fn copy_mermaid(book: &Book) -> Result<()> {
    let original =
        cargo::source_folder(book, "mdbook-mermaid")?.join("src/bin/assets/mermaid.min.js");
    let script = fs::read_to_string(&original)
        .with_context(|| format!("cannot read {}", original.display()))?;
    book.write(MERMAID, &script)?;
    Ok(())
}
