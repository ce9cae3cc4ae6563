//! A `for` loop consumes its iterator, so a second loop has nothing to run over.

// ANCHOR: twice
fn countdown(from: i32) -> impl Iterator<Item = i32> {
    (1..=from).rev()
}

fn main() {
    let numbers = countdown(3);
    for n in numbers {
        println!("{n}");
    }
    for n in numbers {
        println!("{n}");
    }
}
// ANCHOR_END: twice
