//! A type error in a generator is reported at the token that the user wrote.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: wrong
generator!(
    fn countdown() -> impl Iterator<Item = u32> {
        yield 1;
        yield "lift-off";
    }
);
// ANCHOR_END: wrong

fn main() {
    countdown().for_each(drop);
}
