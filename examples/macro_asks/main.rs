//! A closure's type tells whether a call in it moves a value.

use std::mem::needs_drop;

// ANCHOR: ask
fn owns_something<F>(_closure: F) -> bool {
    needs_drop::<F>()
}

fn main() {
    let text = String::from("abc");
    println!("len:        {}", owns_something(|| text.len()));
    println!("into_bytes: {}", owns_something(|| text.into_bytes()));
}
// ANCHOR_END: ask
