//! A body cut by hand between a `let` and its use. It compiles, and is wrong.

// ANCHOR: machine
fn tax(price: u32) -> u32 {
    price / 5
}

// The body that was cut:
//     let tax = |_price| 0;
//     yield tax(100);
//     yield tax(100);
fn duty_free() -> impl Iterator<Item = u32> {
    let mut state = State::Start;
    std::iter::from_fn(move || match replace(&mut state, State::Done) {
        State::Start => {
            let tax = |_price| 0;
            let item = tax(100);
            state = State::Yield1;
            Some(item)
        }
        State::Yield1 => Some(tax(100)),
        State::Done => None,
    })
}
// ANCHOR_END: machine

use std::mem::replace;

enum State {
    Start,
    Yield1,
    Done,
}

fn main() {
    println!("{:?}", duty_free().collect::<Vec<_>>());
}
