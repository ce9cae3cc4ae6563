//! The machine for even numbers as an enum: each state holds only the locals that it needs.

use std::mem;

// ANCHOR: machine
#[derive(Debug)]
enum Evens {
    Start { limit: i32 },
    Yield1 { limit: i32, i: i32 },
    Done,
}

impl Iterator for Evens {
    type Item = i32;

    fn next(&mut self) -> Option<i32> {
        let (limit, i) = match mem::replace(self, Evens::Done) {
            Evens::Start { limit } => (limit, 1),
            Evens::Yield1 { limit, i } => (limit, i + 1),
            Evens::Done => return None,
        };
        if i <= limit {
            *self = Evens::Yield1 { limit, i };
            return Some(i * 2);
        }
        None
    }
}
// ANCHOR_END: machine

// ANCHOR: adapters
fn evens(limit: i32) -> impl Iterator<Item = i32> {
    (1..=limit).map(|i| i * 2)
}
// ANCHOR_END: adapters

fn main() {
    let mut machine = Evens::Start { limit: 3 };
    println!("created  {machine:?}");
    while let Some(item) = machine.next() {
        println!("item {item}   {machine:?}");
    }
    println!("end      {machine:?}");

    println!("{:?}", evens(3).collect::<Vec<_>>());
}
