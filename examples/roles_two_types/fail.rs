//! A pass consumes its iterator, so a second pass has nothing to run over.

// ANCHOR: twice
fn countdown(from: i32) -> impl Iterator<Item = i32> {
    (1..=from).rev()
}

fn print_all(items: impl Iterator<Item = i32>) {
    for item in items {
        println!("{item}");
    }
}

fn main() {
    let numbers = countdown(3);
    print_all(numbers);
    print_all(numbers);
}
// ANCHOR_END: twice
