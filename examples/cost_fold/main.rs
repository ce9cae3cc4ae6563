//! A machine that overrides `fold` looks at its state once, however many items it gives.

use std::cell::Cell;

enum State {
    Start,
    InLoop { i: u32 },
    Done,
}

/// The machine for `for i in 0..count { yield i * 2; }`.
struct Evens<'a> {
    state: State,
    count: u32,
    /// How many times the machine has had to find its place.
    resumptions: &'a Cell<u32>,
}

impl Evens<'_> {
    /// Where the loop goes on from, or `None` after the end.
    fn resume(&mut self) -> Option<u32> {
        self.resumptions.set(self.resumptions.get() + 1);
        match std::mem::replace(&mut self.state, State::Done) {
            State::Start => Some(0),
            State::InLoop { i } => Some(i + 1),
            State::Done => None,
        }
    }
}

// ANCHOR: methods
impl Iterator for Evens<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let i = self.resume().filter(|&i| i < self.count)?;
        self.state = State::InLoop { i };
        Some(i * 2)
    }

    fn fold<B, F: FnMut(B, u32) -> B>(mut self, mut total: B, mut step: F) -> B {
        if let Some(first) = self.resume() {
            for i in first..self.count {
                total = step(total, i * 2); // was: yield i * 2
            }
        }
        total
    }
}
// ANCHOR_END: methods

fn main() {
    let resumptions = Cell::new(0);
    let evens = |count| Evens {
        state: State::Start,
        count,
        resumptions: &resumptions,
    };
    let report = |how: &str, total: u32| {
        println!("{how:10} total {total}, resumptions {}", resumptions.take());
    };

    // ANCHOR: ways
    let mut total = 0;
    for even in evens(100) {
        total += even;
    }
    report("for", total);
    report("sum", evens(100).sum());
    report("map, sum", evens(100).map(|even| even / 2).sum());
    report("take, sum", evens(100).take(50).sum());
    // ANCHOR_END: ways
}
