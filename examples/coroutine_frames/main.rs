//! The smallest scheduler: pull every coroutine once a frame.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: frames
generator!(
    fn slide(name: &str, steps: u32) -> impl Iterator<Item = ()> {
        for step in 1..=steps {
            println!("  {name} at {step}/{steps}");
            yield;
        }
    }
);

fn main() {
    let mut running = vec![slide("door", 2), slide("lift", 3)];
    for frame in 1..=3 {
        println!("frame {frame}");
        running.retain_mut(|coroutine| coroutine.next().is_some());
    }
}
// ANCHOR_END: frames
