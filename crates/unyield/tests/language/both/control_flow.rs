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
            let found: u32 = 'rows: loop {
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
            let sign: u32 = 'sign: {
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

#[test]
fn a_chain_can_have_256_else_ifs() {
    macro_rules! doubled {
        ([] $count:ident $($branches:tt)*) => {
            generator!(
                fn chain(mut $count: impl FnMut() -> bool) -> impl Iterator<Item = u8> {
                    if false {} $($branches)* else { yield 1; }
                }
            );
        };
        ([$_:tt $($times:tt)*] $count:ident $($branches:tt)*) => {
            doubled!([$($times)*] $count $($branches)* $($branches)*);
        };
    }
    doubled!([2 4 8 16 32 64 128 256] count else if count() {});
    let mut tests = 0;
    let count = || {
        tests += 1;
        false
    };
    assert_eq!(all(chain(count)), [1]);
    assert_eq!(tests, 256);
}
