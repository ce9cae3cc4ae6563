use std::panic::catch_unwind;

use crate::log::{Guard, all, note, pull};

#[test]
fn self_can_be_captured_by_a_format_string() {
    #[derive(Debug)]
    struct Unit;
    impl Unit {
        generator!(
            fn names(self) -> impl Iterator<Item = String> {
                yield format!("{self:?}");
                yield format!("{self:?}!");
            }
        );
    }
    assert_eq!(all(Unit.names()), ["Unit", "Unit!"]);
}

#[test]
fn an_assertion_quotes_its_condition_as_written() {
    generator!(
        fn asserts(list: Vec<u8>) -> impl Iterator<Item = u8> {
            yield 1;
            assert!(list.len() > 1);
        }
    );
    let payload = catch_unwind(|| all(asserts(Vec::new()))).unwrap_err();
    assert_eq!(
        payload.downcast_ref(),
        Some(&"assertion failed: list.len() > 1")
    );
}

#[test]
fn a_macro_and_its_caller_can_each_have_a_local_of_one_name() {
    macro_rules! repeat {
        ($value:block) => {
            generator!(
                fn repeated() -> impl Iterator<Item = u32> {
                    for n in 0..2 {
                        yield n + $value;
                    }
                }
            );
        };
    }
    repeat!({
        let n = 5;
        n * 10
    });
    assert_eq!(all(repeated()), [50, 51]);
}

#[test]
fn a_format_string_names_arguments_widths_and_precisions() {
    generator!(
        fn formats(
            ℘größe: String, r#type: String, a·b: String
        ) -> impl Iterator<Item = String> {
            let (width, digits) = (℘größe.len() + 4, r#type.len());
            yield String::new();
            yield format!("{℘größe} {type:?} {a·b:$<3} {:0width$.digits$}", 1.0);
        }
    );
    let items = all(formats("g".into(), "t".into(), "a".into()));
    assert_eq!(items[1], "g \"t\" a$$ 001.0");
}

#[test]
fn a_name_in_escaped_braces_is_only_text() {
    generator!(
        fn escaped(a: String, b: String) -> impl Iterator<Item = String> {
            yield a;
            yield format!("{{a}} {{{b}}} {0}", 1);
        }
    );
    assert_eq!(all(escaped("a".into(), "b".into())), ["a", "{a} {b} 1"]);
}

#[test]
#[allow(unused_assignments, clippy::unit_cmp)]
fn an_assignment_is_no_named_argument_before_the_format_string() {
    generator!(
        fn assigning(mut held: Guard) -> impl Iterator<Item = u8> {
            try {
                assert_eq!(print!(""), held = Guard("b"));
                yield 1;
            } finally {
                note(held.0);
            }
        }
    );
    assert_eq!(pull(2, assigning(Guard("a"))), "~a 1 b ~b end |");
}

#[test]
fn the_standard_panic_may_be_imported() {
    use std::panic;

    generator!(
        fn failing(fails: bool) -> impl Iterator<Item = u8> {
            if fails {
                panic!("as asked");
            }
            yield 1;
        }
    );
    assert!(panic::catch_unwind(|| all(failing(true))).is_err());
}

#[test]
fn a_keyword_can_name_an_argument() {
    struct Shown(Guard);
    impl std::fmt::Display for Shown {
        fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str(self.0.0)
        }
    }
    generator!(
        fn named(held: Shown) -> impl Iterator<Item = String> {
            let text = format!("{true}", true = held);
            yield text;
        }
    );
    assert_eq!(pull(2, named(Shown(Guard("a")))), r#""a" ~a end |"#);
}
