//! Make `distinct` give each letter as soon as it can.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::collections::HashSet;
use unyield::generator;

// ANCHOR: exercise
generator!(
    fn distinct(source: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
        let mut all: Vec<char> = source.collect();
        let mut seen = HashSet::new();
        all.retain(|letter| seen.insert(*letter));
        for letter in all {
            yield letter;
        }
    }
);
// ANCHOR_END: exercise

fn main() {
    let source = "mississippi"
        .chars()
        .inspect(|letter| println!("  source gives {letter}"));
    for letter in distinct(source).take(4) {
        println!("caller gets {letter}");
    }
}
