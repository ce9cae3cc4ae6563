//! What a `macro_rules!` passes into a generator means what it would in an ordinary function.

#![deny(warnings)]

use crate::log::{all, events, note};

#[test]
fn an_operator_keeps_its_precedence_in_the_standard_macros() {
    macro_rules! test {
        ($sum:expr, $negative:expr) => {
            compare!({ let kept = $sum * 2; } {
                note(kept);
                note($negative.pow(2));
                note(format!("{}", $sum * 3));
                note(vec![$sum * 4; $sum * 2].len());
                note(matches!($sum * 2, 6));
            } "6 9 9 6 true")
        };
    }
    test!(1 + 2, -3i32);
}

#[test]
fn types_patterns_and_statements_need_no_brackets() {
    macro_rules! test {
        ($ty:ty, $low:literal, $choice:pat, $x:ident, $step:stmt) => {
            compare!({
                let text: $ty = "a";
                let mut $x = -2;
                { $step }
            } {
                note(text);
                note(matches!($x, $low..=5));
                for n in [$x, 7] {
                    match n {
                        $low..=0 => note("low"),
                        found @ $choice => note(found),
                        _ => {}
                    }
                }
                match $x {
                    $choice => note("chosen"),
                    _ => note("other"),
                }
            } "a true low 7 other")
        };
    }
    test!(&str, -1, 3 | 7, x, x += 1);
}

#[test]
fn a_called_field_does_not_become_a_method() {
    struct Both {
        name: fn() -> &'static str,
    }
    impl Both {
        fn name(&self) -> &'static str {
            "method"
        }
    }
    fn field() -> &'static str {
        "field"
    }
    macro_rules! test {
        ($both:ident, $field:expr) => {
            compare!({ let $both = Both { name: field }; } {
                note($field());
                note($both.name());
            } "field method")
        };
    }
    test!(both, both.name);
}

#[test]
fn two_dots_stay_the_rest_of_a_pattern_or_a_full_range() {
    macro_rules! test {
        ($rest:pat, $named:pat, $tail:ident, $all:expr) => {
            compare!({ let pairs: &[(u8, u8)] = &[(1, 2), (3, 4), (5, 6)]; } {
                // In brackets, `..` would match exactly one pair.
                note(match pairs { [_, $rest] => "rest", _ => "one" });
                note(matches!(pairs, [$rest, (5, 6)]));
                if let [_, middle @ $rest, _] = pairs { note(middle.len()); }
                if let [_, $named] = pairs { note($tail.len()); }
                let (first, $rest) = (7, 8, 9);
                note(first);
                note(pairs[$all].len());
                note($all == $all);
                note(format!("{:?}", $all.clone()));
            } "rest true 1 2 7 3 true ..")
        };
    }
    macro_rules! forward {
        ($rest:pat, $all:expr) => {
            test!($rest, tail @ $rest, tail, $all)
        };
    }
    test!(.., tail @ .., tail, ..);
    forward!(.., ..);
}

#[test]
fn braces_in_a_fragment_end_neither_a_condition_nor_a_statement() {
    #[derive(PartialEq)]
    enum Mode {
        Go {},
        Stop {},
    }
    macro_rules! test {
        ($stop:expr, $test:expr) => {
            compare!({ let mode = Mode::Go {}; } {
                if mode == $stop { note("stopped"); }
                let both = { $test && { note("right"); true } };
                note(both);
            } "false")
        };
    }
    test!(Mode::Stop {}, matches! { 1, 2 });
}

#[test]
fn a_macro_in_braces_is_an_operand_in_the_standard_macros() {
    macro_rules! test {
        ($unit:expr) => {
            compare!({} { note(format!("{:?}", { $unit.. })); } "()..")
        };
    }
    test!(print! {""});
}

#[test]
fn stringify_shows_a_fragment_as_it_was_written() {
    macro_rules! test {
        ($sum:expr) => {
            generator!(
                fn quoted(kept: String) -> impl Iterator<Item = &'static str> {
                    try {
                        yield "first";
                    } finally {
                        note(kept.len());
                        note(stringify!(kept + $sum));
                    }
                }
            );
            all(quoted(String::new()));
            assert_eq!(events(), concat!("0 ", stringify!(kept + $sum)));
        };
    }
    #[rustfmt::skip]
    test!(1*2);
}
