//! A machine that saves only live locals drops its guards too soon.

use std::mem::replace;

// ANCHOR: machine
fn rows() -> impl Iterator<Item = u32> {
    let mut state = State::Start;
    std::iter::from_fn(move || match replace(&mut state, State::Done) {
        State::Start => {
            let _file = open("file");
            let _lock = open("lock");
            state = State::Yield1;
            Some(1)
        }
        State::Yield1 => Some(2),
        State::Done => None,
    })
}

fn main() {
    for row in rows() {
        println!("row {row}");
    }
}
// ANCHOR_END: machine

enum State {
    Start,
    Yield1,
    Done,
}

struct Guard(&'static str);

fn open(name: &'static str) -> Guard {
    println!("  open {name}");
    Guard(name)
}

impl Drop for Guard {
    fn drop(&mut self) {
        println!("  close {}", self.0);
    }
}
