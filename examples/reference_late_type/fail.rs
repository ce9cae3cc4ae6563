//! A heapless generator cannot learn a local's type from a line that it reads out of order.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: refused
generator!(
    #[heapless]
    fn words(text: &str) -> impl Iterator<Item = &str> {
        let mut given = Vec::new();
        for word in text.split(' ') {
            yield word;
            given.push(word);
        }
        println!("gave {given:?}");
    }
);
// ANCHOR_END: refused

fn main() {
    words("one two").for_each(|word| println!("{word}"));
}
