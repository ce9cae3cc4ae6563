//! Saving locals by name, which merges two variables that share one.

// ANCHOR: machine
// The body that was lowered:
//     let price = 100;
//     if on_sale {
//         let price = price / 2;
//         yield price;
//     }
//     yield price;
fn prices(on_sale: bool) -> impl Iterator<Item = u32> {
    let mut price = 0;
    let mut state = State::Start;
    std::iter::from_fn(move || match replace(&mut state, State::Done) {
        State::Start => {
            price = 100;
            if on_sale {
                price /= 2;
                state = State::Yield1;
            }
            Some(price)
        }
        State::Yield1 => Some(price),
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

/// The same body with no machine: each `yield` has become a `push`.
fn prices_in_a_list(on_sale: bool) -> Vec<u32> {
    let mut items = Vec::new();
    let price = 100;
    if on_sale {
        let price = price / 2;
        items.push(price);
    }
    items.push(price);
    items
}

fn main() {
    println!("the body means    {:?}", prices_in_a_list(true));
    println!("the machine gives {:?}", prices(true).collect::<Vec<_>>());
}
