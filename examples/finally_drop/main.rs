//! Clean-up follows the owner of the machine, whoever runs the loop.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::mem;
use unyield::generator;

struct Connection;

impl Connection {
    fn open() -> Connection {
        println!("  open");
        Connection
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        println!("  close");
    }
}

// ANCHOR: program
generator!(
    fn lines() -> impl Iterator<Item = &'static str> {
        let _connection = Connection::open();
        yield "first";
        yield "second";
    }
);

fn by_hand() {
    let mut lines = lines();
    println!("  {:?}", lines.next());
}

fn lent_to_a_loop() {
    let mut lines = lines();
    for line in &mut lines {
        if line == "first" {
            break;
        }
    }
    println!("  after the loop");
}

fn forgotten() {
    let mut lines = lines();
    println!("  {:?}", lines.next());
    mem::forget(lines);
}
// ANCHOR_END: program

fn main() {
    println!("by hand");
    by_hand();
    println!("lent to a loop");
    lent_to_a_loop();
    println!("forgotten");
    forgotten();
}
