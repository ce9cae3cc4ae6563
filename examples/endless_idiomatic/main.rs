//! Endless sequences from the standard library, with no state number at all.

use std::iter;

// ANCHOR: functions
fn dice(mut seed: u32) -> impl Iterator<Item = u32> {
    iter::repeat_with(move || {
        seed = seed.wrapping_mul(1664525).wrapping_add(1013904223);
        (seed >> 16) % 6 + 1
    })
}

/// Every Fibonacci number that fits in an `i32`.
fn fibonacci() -> impl Iterator<Item = i32> {
    // Each pair is an item and the one before it. The first 1 is only there to start the sums.
    iter::successors(Some((0_i32, 1)), |&(n, before)| {
        Some((n.checked_add(before)?, n))
    })
    .map(|(n, _)| n)
}
// ANCHOR_END: functions

fn main() {
    println!("dice: {:?}", dice(42).take(4).collect::<Vec<_>>());
    println!("Fibonacci numbers: {}", fibonacci().count());
    println!("the last: {:?}", fibonacci().last());
}
