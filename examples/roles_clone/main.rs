//! A second pass in Rust: clone the machine, before it starts or halfway through.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: generator
generator!(
    fn countdown(mut from: i32) -> impl Iterator<Item = i32> + Clone {
        while from > 0 {
            yield from;
            from -= 1;
        }
    }
);
// ANCHOR_END: generator

fn main() {
    // ANCHOR: caller
    let mut original = countdown(3);
    let early = original.clone();
    original.next();
    let late = original.clone();

    println!("original: {:?}", original.collect::<Vec<_>>());
    println!("early:    {:?}", early.collect::<Vec<_>>());
    println!("late:     {:?}", late.collect::<Vec<_>>());
    // ANCHOR_END: caller
}
