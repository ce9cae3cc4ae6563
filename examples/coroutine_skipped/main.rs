//! A fade that leaves the screen fully lit, however early it is stopped.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: fade
generator!(
    fn fade_in() -> impl Iterator<Item = ()> {
        try {
            for light in [0, 30, 60] {
                println!("light {light}%");
                yield;
            }
            println!("the fade ran to its end");
        } finally {
            println!("light 100%");
        }
    }
);
// ANCHOR_END: fade

fn main() {
    for () in fade_in() {
        println!("  (a frame is drawn)");
    }
}
