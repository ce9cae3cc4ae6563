//! A `gen` block, which stable Rust parses and then refuses.

// ANCHOR: gen
fn evens(limit: u32) -> impl Iterator<Item = u32> {
    gen move {
        for i in 1..=limit {
            yield i * 2;
        }
    }
}
// ANCHOR_END: gen

fn main() {
    println!("{:?}", evens(3).collect::<Vec<_>>());
}
