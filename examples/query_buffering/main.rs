//! A sort has to see its whole source before it can give its first item.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: sorted
generator!(
    fn sorted(source: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        let mut all: Vec<u32> = source.collect();
        all.sort();
        for number in all {
            yield number;
        }
    }
);
// ANCHOR_END: sorted

fn main() {
    let source = [30, 10, 40, 20]
        .into_iter()
        .inspect(|number| println!("  source gives {number}"));
    let query = sorted(source);
    println!("query built");
    for number in query {
        println!("caller gets {number}");
    }
}
