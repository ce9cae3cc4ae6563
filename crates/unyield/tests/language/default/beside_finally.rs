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
fn a_name_that_a_macro_binds_is_not_taken_for_a_move() {
    macro_rules! bind {
        ($name:ident = $value:expr) => {
            let $name = $value;
        };
    }
    generator!(
        fn hidden() -> impl Iterator<Item = u8> {
            let guard = Guard("outer");
            try { yield guard.0.len() as u8; } finally { bind!(guard = Guard("inner")); consume(guard); }
            note("after");
        }
    );
    assert_eq!(pull(2, hidden()), "5 ~inner after ~outer end |");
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
