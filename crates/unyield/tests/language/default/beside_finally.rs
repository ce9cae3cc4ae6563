//! A body with a `try` is printed again from its tree. The rest of it must mean what it did.

#![deny(warnings)]

use unyield::generator;

use crate::log::{Guard, all, consume, note, pull};

#[test]
fn a_macro_in_braces_can_become_the_tail() {
    generator!(
        fn chosen() -> impl Iterator<Item = usize> {
            try { yield 0; } finally {}
            let list = {
                #[cfg(test)]
                vec! {1}
                #[cfg(not(test))]
                vec! {2}
            };
            yield size_of_val(&list) / size_of::<Vec<u8>>();
        }
    );
    assert_eq!(all(chosen()), [0, 1]);
}

#[test]
fn a_macro_and_a_closure_keep_their_tokens() {
    macro_rules! info {
        ($format:literal, $value:expr) => {
            stringify!($value)
        };
    }
    generator!(
        fn quoting() -> impl Iterator<Item = &'static str> {
            let text = || -> &'static str {
                info!(
                    "{}",
                    match 1 {
                        0 => {
                            0
                        }
                        _ => 1,
                    }
                )
            };
            try {
                yield text();
            }
            finally {}
        }
    );
    assert_eq!(all(quoting()), ["match 1 { 0 => { 0 } _ => 1, }"]);
}

#[test]
fn a_pattern_behind_a_mutable_reference_can_be_shared() {
    generator!(
        fn counting((count, _): &mut (u8, u8)) -> impl Iterator<Item = u8> {
            try { *count += 1; yield *count; } finally { note(*count); }
        }
    );
    assert_eq!(pull(1, counting(&mut (1, 0))), "2 | 2");
}

#[test]
fn a_finally_in_the_source_of_a_loop_can_move_a_local() {
    generator!(
        fn source(guard: Guard) -> impl Iterator<Item = usize> {
            for length in try { [guard.0.len()] } finally { consume(guard); } {
                yield length;
            }
        }
    );
    assert_eq!(pull(1, source(Guard("a"))), "~a 1 |");
}

#[test]
fn a_macro_can_read_what_the_finally_then_moves() {
    macro_rules! say {
        ($value:expr) => {
            note($value)
        };
    }
    generator!(
        fn closing(guard: Guard) -> impl Iterator<Item = usize> {
            try { yield guard.0.len(); } finally { say!(guard.0); consume(guard); }
            note("after");
        }
    );
    assert_eq!(pull(2, closing(Guard("a"))), "1 a ~a after end |");
}

#[test]
fn a_let_that_is_configured_away_hides_nothing() {
    generator!(
        fn counting(mut count: u8) -> impl Iterator<Item = u8> {
            for _ in 0..2 {
                #[cfg(not(test))]
                let mut count = 0;
                try { count += 1; yield count; } finally { consume(count); }
            }
        }
    );
    assert_eq!(all(counting(0)), [1, 2]);
}

#[test]
fn a_macro_inside_a_rewritten_one_keeps_its_fragments() {
    macro_rules! shown {
        ($value:expr) => {
            generator!(
                fn shown(mut count: u8) -> impl Iterator<Item = String> {
                    try {
                        yield format!("{} {count}", stringify!($value));
                        yield format!("{} {count}", vec![$value * 2].remove(0));
                    } finally {
                        count += 1;
                    }
                    note(count);
                }
            );
        };
    }
    shown!(1 + 2);
    assert_eq!(all(shown(0)), ["1 + 2 0", "6 0"]);
}

#[test]
fn a_local_stays_in_place_in_a_body_with_unsafe_code() {
    generator!(
        fn pointed_at() -> impl Iterator<Item = u8> {
            let first = std::cell::Cell::new(0);
            let mut bytes = [0];
            first.set(bytes.as_mut_ptr().addr());
            try {
                // SAFETY: it is not zero.
                let one = unsafe { std::num::NonZeroU8::new_unchecked(1) };
                yield u8::from(bytes.as_ptr().addr() == first.get()) + one.get();
            } finally {
                bytes.fill(0);
            }
        }
    );
    assert_eq!(all(pointed_at()), [2]);
}

#[test]
fn a_parameter_that_is_configured_away_is_not_the_youngest() {
    generator!(
        fn configured(
            mut first: Guard,
            _second: Guard,
            #[cfg(not(test))] mut first: Guard,
        ) -> impl Iterator<Item = usize> {
            try { yield first.0.len(); } finally { first = Guard("c"); note(first.0); }
        }
    );
    assert_eq!(
        pull(2, configured(Guard("a"), Guard("b"))),
        "1 ~a c ~b ~c end |"
    );
}

#[test]
fn a_finally_sees_where_a_reference_points_by_then() {
    generator!(
        fn renaming(all: &mut [(&'static str, u8, u8)]) -> impl Iterator<Item = u8> {
            for mut one in &mut *all {
                try { one.0 = "new"; yield 1; } finally { note(one.0.trim()); }
            }
            for one in all {
                try { one.1 += 1; yield one.1; } finally { one.2 += 1; }
            }
        }
    );
    assert_eq!(pull(2, renaming(&mut [("old", 1, 0)])), "1 new 2 |");
}

#[test]
fn naming_a_local_in_both_blocks_runs_nothing() {
    generator!(
        fn unused(is_loud: bool) -> impl Iterator<Item = u8> + Send {
            let lazy = std::sync::LazyLock::new(|| (note("forced"), 1));
            #[cfg(not(test))]
            let absent = 1;
            try {
                #[cfg(not(test))]
                note(absent);
                yield if is_loud { lazy.1 } else { 0 };
            } finally {
                #[cfg(not(test))]
                note(absent);
                if is_loud { note(lazy.1); }
            }
        }
    );
    assert_eq!(pull(2, unused(false)), "0 end |");
}
