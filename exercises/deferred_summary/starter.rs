//! Summarise a sequence in one pass, without losing its first item.

use std::cell::Cell;

/// A sensor gives each reading once, whichever clone of the iterator asks for it.
fn readings<'a>(values: &'a [i32], read: &'a Cell<usize>) -> impl Iterator<Item = i32> + Clone {
    std::iter::from_fn(move || {
        let value = *values.get(read.get())?;
        read.set(read.get() + 1);
        Some(value)
    })
}

// ANCHOR: exercise
/// The first reading and the highest, or `None` if there are no readings.
fn first_and_highest(readings: impl Iterator<Item = i32> + Clone) -> Option<(i32, i32)> {
    let first = readings.clone().next()?;
    let highest = readings.max()?;
    Some((first, highest))
}
// ANCHOR_END: exercise

fn main() {
    for values in [&[12, 30, 17, 21][..], &[25, 19], &[8], &[]] {
        let read = Cell::new(0);
        let summary = first_and_highest(readings(values, &read));
        println!("{values:?}: {summary:?}");
    }
}
