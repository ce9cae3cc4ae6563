use unyield::generator;

use crate::log::{all, note, pull};

#[test]
fn nothing_runs_before_the_first_pull_or_after_the_end() {
    generator!(
        fn steps() -> impl Iterator<Item = u8> {
            note("a");
            yield 1;
            note("b");
        }
    );
    assert_eq!(pull(0, steps()), "|");
    assert_eq!(pull(4, steps()), "a 1 b end end end |");
    assert_eq!(all(steps()), [1]);
    let mut finished = steps();
    assert_eq!((0..600).filter_map(|_| finished.next()).count(), 1);
}

#[test]
fn a_body_need_not_yield() {
    generator!(
        fn nothing() -> impl Iterator<Item = String> {}
    );
    assert!(all(nothing()).is_empty());
}

#[test]
fn labels_and_break_values() {
    generator!(
        fn search() -> impl Iterator<Item = u32> {
            let found = 'rows: loop {
                'columns: for column in 1.. {
                    yield column;
                    for depth in 0..3 {
                        match (column, depth) {
                            (1, 1) => continue 'columns,
                            (3, 2) => break 'rows column * 10,
                            _ => {}
                        }
                    }
                    yield 0;
                }
            };
            let sign = 'sign: {
                if found > 20 {
                    yield found;
                    break 'sign 1;
                }
                2
            };
            yield sign;
        }
    );
    assert_eq!(all(search()), [1, 2, 0, 3, 30, 1]);
}

#[test]
fn yields_in_operands_keep_the_order_of_evaluation() {
    fn noted(value: u32) -> u32 {
        note(format!("({value})"));
        value
    }
    generator!(
        fn operands() -> impl Iterator<Item = u32> {
            let mut sums = Vec::new();
            sums.push(
                noted(1)
                    + {
                        yield 10;
                        noted(2)
                    }
                    + {
                        yield 20;
                        noted(3)
                    },
            );
            if sums[0] == 0 && {
                yield 30;
                true
            } {
                yield 40;
            }
            let mut left = 2;
            while {
                yield left;
                left > 0
            } {
                left -= 1;
            }
            yield {
                yield 50;
                sums[0]
            };
        }
    );
    assert_eq!(pull(8, operands()), "(1) 10 (2) 20 (3) 2 1 0 50 6 end |");
}

#[test]
fn a_shadowed_local_comes_back() {
    struct Point {
        x: usize,
    }
    generator!(
        fn shadows(x: usize) -> impl Iterator<Item = String> {
            let name = String::from("outer");
            {
                let (x, name) = ("inner", 7);
                yield format!("{x} {name}");
                yield format!("{x} {name}");
            }
            let Point { x } = Point { x };
            if let Some(x) = x.checked_add(1) {
                yield x.to_string();
            }
            yield format!("{x:>x$} {name}");
        }
    );
    assert_eq!(all(shadows(2)), ["inner 7", "inner 7", "3", " 2 outer"]);
}

#[test]
fn a_local_can_be_assigned_after_a_yield() {
    generator!(
        #[allow(clippy::needless_late_init)]
        fn late(long: bool) -> impl Iterator<Item = String> {
            let (word, count): (String, usize);
            let shown: Box<dyn std::fmt::Display>;
            yield String::new();
            if long {
                word = "long".to_owned();
                yield word.clone();
            } else {
                word = "short".to_owned();
            }
            count = word.len();
            shown = Box::new(count);
            yield word;
            yield shown.to_string();
        }
    );
    assert_eq!(all(late(true)), ["", "long", "long", "4"]);
    assert_eq!(all(late(false)), ["", "short", "5"]);
}

#[test]
fn nested_items_are_seen_from_every_state() {
    generator!(
        fn items() -> impl Iterator<Item = u32> {
            yield double(BASE);
            for _ in 0..2 {
                use std::cmp::max as larger;
                struct Step(u32);
                yield Step(1).0;
                yield larger(Step(2).0, BASE);
            }
            const BASE: u32 = 4;
            fn double(n: u32) -> u32 {
                n * 2
            }
        }
    );
    assert_eq!(all(items()), [8, 1, 4, 1, 4]);
}

#[test]
fn the_names_that_the_macro_likes_are_free_for_the_user() {
    struct State(u32);
    generator!(
        fn crowded(saved: u32, slots: String) -> impl Iterator<Item = u32> {
            let (entry, scopes, rt, iter, inner, r#type) = (1, 2, 3, 4, vec![5], vec![6]);
            let (slots_slot, yielded, sink) = (State(7), 8, 9);
            for item in [saved, entry, scopes, rt, iter] {
                yield item;
            }
            yield inner[0] + r#type[0] + slots_slot.0 + yielded + sink + slots.len() as u32;
        }
    );
    assert_eq!(all(crowded(0, "a".into())), [0, 1, 2, 3, 4, 36]);
}

#[test]
fn a_generator_can_be_written_by_a_macro() {
    macro_rules! repeat {
        ($name:ident, $item:ty, $value:expr, $after:block) => {
            generator!(
                fn $name() -> impl Iterator<Item = $item> {
                    for _ in 0..2 {
                        yield $value * 2;
                        note(format!("({})", $value * 3));
                    }
                    $after
                }
            );
        };
    }
    repeat!(sixes, u8, 1 + 2, {
        note("after");
    });
    assert_eq!(pull(3, sixes()), "6 (9) 6 (9) after end |");
}
