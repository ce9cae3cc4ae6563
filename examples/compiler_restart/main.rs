//! Turning a `yield` inside a loop into `return`, which forgets where it was.
#![allow(unreachable_code, unused_mut, clippy::never_loop)]

// ANCHOR: restart
fn countdown(mut n: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        while n > 0 {
            return Some(n); // was: yield n;
            n -= 1;
        }
        None
    })
}

fn main() {
    println!("{:?}", countdown(3).take(5).collect::<Vec<_>>());
}
// ANCHOR_END: restart
