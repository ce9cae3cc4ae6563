//! An emptiness check that keeps the item it had to pull.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::collections::VecDeque;
use unyield::generator;

generator!(
    fn jobs(mut queue: VecDeque<&str>) -> impl Iterator<Item = &str> {
        while let Some(job) = queue.pop_front() {
            yield job;
        }
    }
);

fn main() {
    // ANCHOR: caller
    let queue = VecDeque::from(["wash", "rinse", "dry"]);
    let mut jobs = jobs(queue).peekable();
    if jobs.peek().is_some() {
        println!("to do:");
        for job in jobs {
            println!("  {job}");
        }
    }
    // ANCHOR_END: caller
}
