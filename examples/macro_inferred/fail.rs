//! The type of a field cannot be left to inference.

// ANCHOR: state
enum State {
    Start,
    Yield1 { iter: _ },
    Done,
}
// ANCHOR_END: state

fn main() {}
