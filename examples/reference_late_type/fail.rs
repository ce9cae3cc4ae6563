//! A heapless generator cannot learn a local's type from a line that it reads out of order.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: refused
generator!(
    #[heapless]
    fn pairs(text: &str) -> impl Iterator<Item = (char, char)> {
        let mut last = None;
        for letter in text.chars() {
            if let Some(before) = last {
                yield (before, letter);
            }
            last = Some(letter);
        }
    }
);
// ANCHOR_END: refused

fn main() {
    pairs("").for_each(drop);
}
