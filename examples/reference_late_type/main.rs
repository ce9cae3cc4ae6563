//! A heapless generator whose local needs a written type.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: allowed
generator!(
    #[heapless]
    fn words(text: &str) -> impl Iterator<Item = &str> {
        let mut given: Vec<&str> = Vec::new();
        for word in text.split(' ') {
            yield word;
            given.push(word);
        }
        println!("gave {given:?}");
    }
);
// ANCHOR_END: allowed

fn main() {
    words("one two").for_each(|word| println!("{word}"));
}
