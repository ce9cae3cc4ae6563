//! A generic state holds a local whose type cannot be written.

use std::mem::replace;

// ANCHOR: machine
// The body that was lowered:
//     for n in (1..=limit).map(|n| n * n) {
//         yield n;
//     }
fn squares(limit: u32) -> impl Iterator<Item = u32> {
    enum State<Iter> {
        Start,
        Yield1 { iter: Iter },
        Done,
    }
    let mut state = State::Start;
    std::iter::from_fn(move || {
        let mut iter = match replace(&mut state, State::Done) {
            State::Start => (1..=limit).map(|n| n * n),
            State::Yield1 { iter } => iter,
            State::Done => return None,
        };
        let n = iter.next()?;
        state = State::Yield1 { iter };
        Some(n)
    })
}
// ANCHOR_END: machine

fn main() {
    println!("{:?}", squares(4).collect::<Vec<_>>());
}
