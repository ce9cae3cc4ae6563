//! A generator may hold a borrow across a `yield` if its caller owns what is borrowed.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: lent
generator!(
    fn shout(line: &str) -> impl Iterator<Item = String> {
        for word in line.split(' ') {
            let loud = word.to_uppercase();
            yield format!("{loud}!");
        }
    }
);
// ANCHOR_END: lent

fn main() {
    println!("{:?}", shout("mind the gap").collect::<Vec<_>>());
}
