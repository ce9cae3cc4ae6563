//! The tokenizer as a generator.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

#[derive(Debug)]
struct Tokens {
    pieces: Vec<String>,
}

impl Tokens {
    fn new(text: &str, delimiters: &[char]) -> Self {
        let pieces = text.split(delimiters).map(String::from).collect();
        Tokens { pieces }
    }
}

// ANCHOR: tokens
impl Tokens {
    generator!(
        fn iter(&self) -> impl Iterator<Item = &String> {
            for piece in &self.pieces {
                if !piece.is_empty() {
                    yield piece;
                }
            }
        }
    );
}
// ANCHOR_END: tokens

fn main() {
    let colours = Tokens::new("red, green;blue", &[',', ';', ' ']);
    for colour in colours.iter() {
        println!("{colour}");
    }
}
