//! The output needs no `std`, has no `unsafe`, and raises no warning, even from clippy's strict groups.

#![no_std]
#![deny(
    warnings,
    unused_qualifications,
    unused_results,
    clippy::pedantic,
    clippy::nursery
)]
#![forbid(unsafe_code)]

struct Guard(u32);

impl Drop for Guard {
    fn drop(&mut self) {}
}

impl Guard {
    fn finish(self) -> u32 {
        self.0
    }
}

unyield::generator!(
    fn guesses(guard: Guard, pair: (Guard, u32), text: &str) -> impl Iterator<Item = u32> {
        let length = text.len();
        let (first, _) = pair;
        yield guard.finish();
        if length > 0 {
            yield first.0;
        }
    }

    fn everything(_: u8, words: &[&str], closed: &mut bool) -> impl Iterator<Item = Option<u32>> {
        try {
            for (_, word) in (0..2).zip(words) {
                if word.is_empty() {
                    continue;
                }
                yield Some(word.parse().ok()?);
            }
        } finally {
            *closed = true;
        }
    }

    fn endless() -> impl Iterator<Item = ()> {
        try {
            loop {
                yield;
            }
        } finally {
            let _last = Guard(0);
        }
    }
);

#[test]
fn generators_work_in_a_strict_crate() {
    assert!(guesses(Guard(1), (Guard(2), 0), "abc").eq([1, 2]));
    let mut closed = false;
    assert!(everything(0, &["1", "x"], &mut closed).eq([Some(1), None]));
    assert!(closed);
    assert_eq!(endless().take(3).count(), 3);
}
