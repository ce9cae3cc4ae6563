//! A guard held across yields: the enum owns it, so the machine needs no `dispose`.

use std::mem;

// ANCHOR: guard
struct Connection;

impl Connection {
    fn open() -> Connection {
        print!(" open");
        Connection
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        print!(" close");
    }
}
// ANCHOR_END: guard

// ANCHOR: machine
enum Lines {
    Start,
    Yield1(Connection),
    Yield2(Connection),
    Done,
}

impl Iterator for Lines {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        match mem::replace(self, Lines::Done) {
            Lines::Start => {
                *self = Lines::Yield1(Connection::open());
                Some("first")
            }
            Lines::Yield1(connection) => {
                *self = Lines::Yield2(connection);
                Some("second")
            }
            Lines::Yield2(_connection) => None, // Dropped at the end of this arm.
            Lines::Done => None,
        }
    }
}
// ANCHOR_END: machine

fn main() {
    for pulls in 0..=3 {
        print!("pulls {pulls}:");
        let mut lines = Lines::Start;
        for _ in 0..pulls {
            print!(" {}", lines.next().unwrap_or("end"));
        }
        print!(" |");
        drop(lines);
        println!();
    }
}
