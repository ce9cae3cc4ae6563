//! A heapless generator whose local needs a written type.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: allowed
generator!(
    #[heapless]
    fn pairs(text: &str) -> impl Iterator<Item = (char, char)> {
        let mut last: Option<char> = None;
        for letter in text.chars() {
            if let Some(before) = last {
                yield (before, letter);
            }
            last = Some(letter);
        }
    }
);
// ANCHOR_END: allowed

fn main() {
    println!("{:?}", Vec::from_iter(pairs("abc")));
}
