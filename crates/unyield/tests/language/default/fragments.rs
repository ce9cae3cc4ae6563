//! What a `macro_rules!` passes into a generator means what it would in an ordinary function.

#![deny(warnings)]

use unyield::generator;

use crate::log::{Guard, all, events, note, pull};

macro_rules! doubled {
    ($($token:tt)*) => { $($token)* * 2 };
}

#[test]
fn an_operator_keeps_its_precedence() {
    macro_rules! test {
        ($sum:expr, $negative:expr, $either:expr) => {
            compare!({ let kept = $sum * 2; } {
                note(kept);
                note($negative.pow(2));
                note(format!("{}", $sum * 3));
                note(vec![$sum * 4; $sum * 2].len());
                note(matches!($sum * 2, 6));
                note(doubled!($sum));
                if !($either && kept == 0) {
                    note('found: { if kept > 0 { break 'found !($either && kept == 0); } false });
                }
            } "6 9 9 6 true 6 true")
        };
    }
    test!(1 + 2, -3i32, line!() > 1 || line!() == 0);
}

#[test]
fn another_macro_gets_the_fragment_as_it_was() {
    macro_rules! literal {
        ($value:literal) => {
            $value
        };
    }
    macro_rules! test {
        ($sum:expr, $ty:ty, $number:literal) => {
            compare!({
                macro_rules! inner { () => { ($sum * 2, stringify!($sum)) }; }
                note(stringify!($sum));
            } {
                note(format!("{}", stringify!($ty)));
                note(concat!($number));
                note(literal!($number));
                note(format!("{:?}", inner!()));
            } "1 + 2 &str -1 -1 (6, \"1 + 2\")")
        };
    }
    test!(1 + 2, &str, -1);
}

#[test]
fn a_statement_is_one_of_the_block() {
    macro_rules! test {
        ($($statement:stmt);* => $block:block $last:expr) => {
            compare!({ $($statement)* $block } { note($last); } "1 2 3 4 b ~b ~a")
        };
    }
    test!(
        let _first = Guard("a");
        note(1);
        for n in 2..4 { note(n) };
        fn second() -> Guard { Guard("b") };
        let kept = second()
        => { note(4); } kept.0
    );
}

#[test]
fn precedence_lasts_where_a_local_in_the_arguments_is_rewritten() {
    macro_rules! arrow {
        ($left:expr => $right:expr) => {
            note($left + $right)
        };
    }
    macro_rules! write_it {
        ($name:ident, $x:ident, $sum:expr, $format:literal) => {
            generator!(
                fn $name() -> impl Iterator<Item = i32> {
                    let mut $x = 0;
                    try {
                        $x += 1;
                        yield $sum * 2;
                        note(format!("{}", $sum * 2));
                        note(format!($format));
                        arrow!($sum * 2 => 1);
                    } finally {
                        $x += 1;
                        note(matches!($sum * 2, 8));
                    }
                }
            );
        };
    }
    write_it!(lowered, x, x + 2, "<{x}>");
    assert_eq!(pull(2, lowered()), "6 6 <1> 7 true end |");
}

#[test]
fn a_fragment_stays_one_token_in_the_rewritten_arguments_of_an_unknown_macro() {
    macro_rules! with {
        ($left:tt with $right:expr) => {
            note($left * 2 + $right)
        };
    }
    macro_rules! listed {
        ($value:tt, $other:expr) => {
            note($value.pow(2) + $other)
        };
    }
    macro_rules! write_it {
        ($sum:expr, $negative:expr) => {
            generator!(
                fn shared() -> impl Iterator<Item = ()> {
                    let mut x = 1;
                    try {
                        yield ();
                        with!($sum with x);
                        with!(x with doubled!($sum * 10));
                        listed!($negative, x);
                    } finally {
                        x += 1;
                        note(x);
                    }
                }
            );
        };
    }
    write_it!(1 + 2, -3i32);
    assert_eq!(pull(2, shared()), "() 7 62 10 2 end |");
}

#[test]
fn attributes_and_types_are_passed_on() {
    macro_rules! write_it {
        ($(#[$attribute:meta])* $name:ident, $ty:ty, $condition:meta, $sum:expr) => {
            generator!(
                $(#[$attribute])*
                fn $name(text: $ty) -> impl Iterator<Item = (usize, $ty)> {
                    #[cfg($condition)]
                    return;
                    yield ($sum * 2, text);
                    note(format!("{} {}", $sum * 2, stringify!($sum)));
                }
            );
        };
    }
    write_it!(
        /// A comment is an attribute with an `=`.
        #[must_use = "so is this"]
        lowered, &str, target_pointer_width = "16", 1 + 2
    );
    assert_eq!(pull(2, lowered("a")), "(6, \"a\") 6 1 + 2 end |");
}

#[test]
fn two_dots_stay_the_rest_of_a_pattern_in_rewritten_arguments() {
    macro_rules! fits {
        ($value:expr => $pattern:pat) => {
            note(matches!($value, $pattern))
        };
    }
    macro_rules! write_it {
        ($name:ident, $rest:pat) => {
            generator!(
                fn $name(mut pairs: &'static [(u8, u8)]) -> impl Iterator<Item = ()> {
                    try {
                        yield ();
                        note(matches!(pairs, [_, $rest]));
                        fits!(pairs => [$rest, _]);
                    } finally {
                        pairs = &pairs[1..];
                        note(pairs.len());
                    }
                }
            );
        };
    }
    write_it!(lowered, ..);
    assert_eq!(pull(2, lowered(&[(0, 0); 3])), "() true true 2 end |");
}

/// `refusals/fragments.rs` has such fragments without the repairs.
#[test]
#[allow(
    redundant_semicolons,
    reason = "ordinary code is warned of `$statement;` too"
)]
fn the_repairs_in_the_reference_work() {
    struct Flag {
        set: bool,
    }
    macro_rules! test {
        ($bounds:ty, $condition:expr, $statement:stmt) => {
            compare!({ let shown: &($bounds) = &1; } {
                note(shown);
                if ($condition) { note(2); }
                let place = &mut 0;
                $statement; if *place == 0 { note("if"); }
                $statement; (*place) += 1;
                $statement; *place += 1;
                note(place);
            } "1 2 s if s s 2")
        };
    }
    test!(
        dyn std::fmt::Display + Sync,
        Flag { set: true }.set,
        note("s")
    );
}

#[test]
#[allow(unreachable_code, clippy::all)]
fn a_jump_does_not_swallow_the_operator_after_it() {
    macro_rules! test {
        ($jump:expr) => {
            generator!(
                fn jumping() -> impl Iterator<Item = bool> {
                    let value = loop {
                        let _ = $jump && false;
                    };
                    yield value;
                }
            );
            assert_eq!(all(jumping()), [true]);
        };
    }
    {
        test!(break true);
    }
    {
        test!(!break true);
    }
}
