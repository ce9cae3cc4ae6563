//! An enumerable in idiomatic Rust: one type for the argument, another for the cursor.

use std::iter::Rev;
use std::ops::RangeInclusive;

// ANCHOR: types
struct Countdown {
    from: i32,
}

impl IntoIterator for &Countdown {
    type Item = i32;
    type IntoIter = Rev<RangeInclusive<i32>>;

    fn into_iter(self) -> Self::IntoIter {
        (1..=self.from).rev()
    }
}

fn main() {
    let countdown = Countdown { from: 2 };
    for outer in &countdown {
        for inner in &countdown {
            println!("{outer} {inner}");
        }
    }
}
// ANCHOR_END: types
