//! Methods with the right names are not enough for `for`: it needs the trait.

// ANCHOR: loop
struct Silence;

impl Silence {
    fn into_iter(self) -> Self {
        self
    }

    fn next(&mut self) -> Option<String> {
        None
    }
}

fn main() {
    for word in Silence {
        println!("{word}");
    }
}
// ANCHOR_END: loop
