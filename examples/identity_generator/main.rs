//! Nested loops, a branch and an early `return` in a generator.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: body
generator!(
    fn identity(size: u32) -> impl Iterator<Item = char> {
        for row in 0..size {
            for column in 0..size {
                if row == column {
                    yield 'X';
                } else {
                    yield 'o';
                }
            }
            if row == size - 1 {
                return;
            }
            yield '/';
        }
    }
);
// ANCHOR_END: body

fn main() {
    let picture: String = identity(2).collect();
    println!("{picture}");
}
