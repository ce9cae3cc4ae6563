//! Pulling every item does not run the whole body. The machine is an enum.

use std::mem;

// ANCHOR: machine
enum Breakfast {
    Start,
    Yield1,
    Yield2,
    Done,
}

impl Iterator for Breakfast {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        match mem::replace(self, Breakfast::Done) {
            Breakfast::Start => {
                println!("  boil the kettle");
                *self = Breakfast::Yield1;
                Some("tea")
            }
            Breakfast::Yield1 => {
                println!("  cut the bread");
                *self = Breakfast::Yield2;
                Some("toast")
            }
            Breakfast::Yield2 => {
                println!("  wash up");
                None
            }
            Breakfast::Done => None,
        }
    }
}
// ANCHOR_END: machine

fn main() {
    let breakfast = Breakfast::Start;
    println!("sit down");
    for item in breakfast.take(2) {
        println!("have {item}");
    }
    println!("leave");
}
