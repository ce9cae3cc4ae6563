//! Cutting a body at each `yield` as if it were plain text, which goes wrong.

// ANCHOR: split
const BODY: &str = r#"
    println!("stop");
    yield "red";
    println!("yield to traffic");
    yield "amber";
"#;

fn main() {
    for (number, piece) in BODY.split("yield").enumerate() {
        let words: Vec<&str> = piece.split_whitespace().collect();
        println!("piece {number}: {}", words.join(" "));
    }
}
// ANCHOR_END: split
