//! How the time to compile a generator grows with its length.

use std::fs;
use std::time::Instant;

use anyhow::Result;

use super::project::{Project, median, unyield};

const FEW: usize = 20;
const MANY: usize = 200;

/// A name, and the code that is repeated to make a body. Each holds one yield.
const SHAPES: [(&str, &str); 6] = [
    ("in a row", "n = n.wrapping_mul(3); yield n;"),
    ("in branches", "if n % 3 == 0 { n /= 3; yield n; }"),
    ("in loops", "for i in 0..n { yield i; }"),
    (
        "with a String each",
        "{ let text = n.to_string(); yield n; n += text.len(); }",
    ),
    ("in try blocks", "try { yield n; } finally { n += 1; }"),
    (
        "with every String kept",
        "let text = n.to_string(); yield n; n += text.len();",
    ),
];

pub fn print() -> Result<()> {
    let project = Project::new(&unyield())?;
    let target = tempfile::tempdir()?;
    project.build(target.path())?;
    let seconds = |piece: &str, yields: usize| {
        let source = format!(
            "unyield::generator!(pub fn long(mut n: usize) -> impl Iterator<Item = usize> {{\n\
             {} }});\n\
             pub fn used(n: usize) -> Box<dyn Iterator<Item = usize>> {{ Box::new(long(n)) }}",
            format!("{piece}\n").repeat(yields)
        );
        median(|| {
            fs::write(project.source(), &source)?;
            let start = Instant::now();
            project.build(target.path())?;
            Ok(start.elapsed().as_secs_f64())
        })
    };
    println!("| Yields | {FEW} | {MANY} | Ratio |\n|---|--:|--:|--:|");
    for (name, piece) in SHAPES {
        let (few, many) = (seconds(piece, FEW)?, seconds(piece, MANY)?);
        println!("| {name} | {few:.2} s | {many:.2} s | {:.1} |", many / few);
    }
    Ok(())
}
