use unyield::generator;

use crate::log::{Guard, all, consume, note, pull};

#[test]
fn it_reads_writes_and_consumes_locals() {
    generator!(
        fn shares() -> impl Iterator<Item = usize> {
            let mut seen = Vec::new();
            let mut count = 0;
            let (connection, spare) = (Guard("connection"), Some(Guard("spare")));
            let last = try {
                seen.push(seen.len() + connection.0.len());
                yield count;
                count = 1;
                seen[0]
            } finally {
                count += 10;
                consume(connection);
                if let Some(spare) = spare {
                    note(spare.0);
                }
                note(seen.len());
            };
            yield count + last;
        }
    );
    assert_eq!(pull(1, shares()), "0 | ~connection spare ~spare 1");
    assert_eq!(pull(2, shares()), "0 ~connection spare ~spare 1 21 |");
}

struct Connection(Guard);

impl Connection {
    fn rows(&self) -> impl Iterator<Item = char> {
        self.0.0.chars()
    }

    fn close(self) {
        note("close");
    }
}

#[test]
fn it_closes_what_the_try_has_borrowed() {
    generator!(
        fn last(connection: Connection) -> impl Iterator<Item = char> {
            try {
                for row in connection.rows() {
                    yield row;
                }
            } finally {
                connection.close();
            }
        }

        fn earlier(connection: Connection) -> impl Iterator<Item = char> {
            let _later = Guard("later");
            try {
                yield connection.rows().next().unwrap();
            } finally {
                { connection }.close();
            }
        }

        fn only_read(connection: Connection) -> impl Iterator<Item = char> {
            let mut rows = connection.rows();
            try {
                yield rows.next().unwrap();
                note(connection.rows().count());
            } finally {
                note(connection.rows().count());
            }
        }
    );
    let open = || Connection(Guard("ab"));
    assert_eq!(pull(1, last(open())), "'a' | close ~ab");
    assert_eq!(pull(1, earlier(open())), "'a' | close ~ab ~later");
    assert_eq!(pull(2, only_read(open())), "'a' 2 2 ~ab end |");
}

#[test]
fn a_method_shares_self_whole_or_by_field() {
    struct Shelf {
        titles: Vec<&'static str>,
        depth: u8,
    }
    impl Shelf {
        fn leave(&mut self) {
            self.depth -= 1;
        }

        generator!(
            fn by_field(&mut self) -> impl Iterator<Item = &&str> {
                for title in &self.titles {
                    try {
                        self.depth += 1;
                        yield title;
                    } finally {
                        self.depth *= 2;
                    }
                }
            }

            fn whole(&mut self) -> impl Iterator<Item = u8> {
                try {
                    self.depth += 1;
                    yield self.depth;
                } finally {
                    self.leave();
                }
            }
        );
    }
    let mut shelf = Shelf {
        titles: vec!["Emma", "Kim"],
        depth: 0,
    };
    assert_eq!(all(shelf.by_field()), [&"Emma", &"Kim"]);
    assert_eq!(shelf.whole().next(), Some(7));
    assert_eq!(shelf.depth, 6);
}

#[test]
fn an_unknown_macro_sees_a_shared_local_as_written() {
    macro_rules! show {
        ($name:ident) => {
            note(format_args!("{}={}", stringify!($name), $name.pow(1)))
        };
        ($value:expr, $($format:tt)*) => {
            format!("{}:{}:{}", stringify!($value), size_of_val(&$value), format_args!($($format)*))
        };
    }
    macro_rules! guard {
        ($name:ident) => {
            let _guard = Guard(["zero", "one"][$name as usize]);
        };
    }
    generator!(
        fn quoting() -> impl Iterator<Item = u8> {
            let mut x = 0_u8;
            let mut seen = Vec::new();
            try {
                x += 1;
                seen.push(x);
                show!(x);
                guard!(x);
                note(show!(x, "{}{}", x + 1, 1));
                x += 1;
                yield x;
            } finally {
                x += 1;
                seen.push(x);
                show!(x);
            }
        }
    );
    assert_eq!(pull(1, quoting()), "x=1 x:1:21 2 | ~one x=3");
}

#[test]
fn a_shared_local_is_dropped_in_its_turn_and_keeps_its_changes() {
    generator!(
        fn not_last(mut connection: Connection, _: Guard) -> impl Iterator<Item = u8> {
            try {
                connection.0.0 = "renamed";
            } finally {
                note(connection.rows().count());
            }
        }

        fn read_by_macro(mut x: u8) -> impl Iterator<Item = u8> {
            macro_rules! current {
                () => {
                    x
                };
            }
            try {
                x += 1;
            } finally {
                consume(x);
                x += 10;
            }
            yield current!();
        }
    );
    let items = not_last(Connection(Guard("a")), Guard("b"));
    assert_eq!(pull(1, items), "7 ~b ~renamed end |");
    assert_eq!(all(read_by_macro(1)), [12]);
}

#[test]
fn a_shared_number_is_not_stale_in_the_rest_of_its_statement() {
    generator!(
        fn stored() -> impl Iterator<Item = [usize; 2]> {
            let (mut index, mut cells) = (0, [0; 2]);
            cells[index] = try { index += 1; 7 } finally { consume(index); };
            yield cells;
        }
    );
    assert_eq!(all(stored()), [[0, 7]]);
}

#[test]
fn a_macro_that_names_a_shared_local_keeps_its_temporaries() {
    macro_rules! same {
        ($value:expr) => {
            $value
        };
    }
    generator!(
        fn holding(mut index: usize) -> impl Iterator<Item = &'static str> {
            try {
                index += 1;
                yield same!(Guard(["a", "b"][index]).0);
            } finally {
                index = 0;
                note(index);
            }
        }
    );
    assert_eq!(pull(1, holding(0)), "\"b\" | ~b 0");
}

#[test]
fn what_is_indexed_by_a_try_is_not_stale() {
    generator!(
        fn indexed() -> impl Iterator<Item = u8> {
            let mut cells = [0, 0];
            yield cells[try { cells[0] = 5; 0 } finally { consume(cells); }];
        }
    );
    assert_eq!(all(indexed()), [5]);
}

#[test]
fn a_macro_with_the_name_of_an_inert_one_sees_the_shared_local() {
    macro_rules! column {
        ($value:expr) => {
            [$value]
        };
    }
    generator!(
        fn counted(mut count: u8) -> impl Iterator<Item = u8> {
            try { count += 1; } finally { consume(count); }
            yield column![count][0];
        }
    );
    assert_eq!(all(counted(0)), [1]);
}

#[test]
fn what_only_looks_like_a_move_does_not_end_a_local() {
    generator!(
        fn ignored(mut kept: Guard) -> impl Iterator<Item = u8> {
            try { kept.0 = "a"; } finally { _ = kept; }
            yield 1;
        }

        fn omitted(mut kept: Guard) -> impl Iterator<Item = u8> {
            try {
                kept.0 = "a";
            } finally {
                consume(&kept);
                #[cfg(any())]
                consume(kept);
            }
            yield 1;
        }
    );
    assert_eq!(pull(1, ignored(Guard(""))), "1 | ~a");
    assert_eq!(pull(1, omitted(Guard(""))), "1 | ~a");
}

#[test]
fn the_value_of_a_macro_ends_before_a_shared_local() {
    macro_rules! same {
        ($value:expr) => {
            $value
        };
    }
    generator!(
        fn valued(mut local: Guard) -> impl Iterator<Item = u8> {
            try { local.0 = "a"; same! { Guard("value") } } finally { local.0 = "b"; };
        }
    );
    assert_eq!(pull(1, valued(Guard(""))), "~value ~b end |");
}

#[test]
fn an_index_after_a_try_is_not_stale() {
    generator!(
        fn indexed(mut index: usize) -> impl Iterator<Item = u8> {
            yield (try { index += 1; [10, 20] } finally { consume(index); })[index];
        }
    );
    assert_eq!(all(indexed(0)), [20]);
}

#[test]
fn an_assignment_by_pattern_does_not_end_a_local() {
    struct Wrapper(Guard);
    generator!(
        fn assigned(mut kept: Guard) -> impl Iterator<Item = u8> {
            try { kept.0 = "a"; } finally { Wrapper(kept) = Wrapper(Guard("b")); }
            yield 1;
        }
    );
    assert_eq!(pull(1, assigned(Guard(""))), "~a 1 | ~b");
}

#[test]
fn a_statement_with_a_macro_drops_its_value_before_its_temporaries() {
    macro_rules! same {
        ($value:expr) => {
            $value
        };
    }
    generator!(
        fn discarding(mut index: usize) -> impl Iterator<Item = u8> {
            try {
                Guard(["value"][Guard("temporary").0.len() * same!(index)]);
            } finally {
                index += 1;
                note(index);
            }
        }
    );
    assert_eq!(pull(1, discarding(0)), "~value ~temporary 1 end |");
}

#[test]
fn a_move_closure_gets_a_copy_of_a_shared_local() {
    generator!(
        fn counting(mut x: u8) -> impl Iterator<Item = u8> {
            try {
                let mut copy = move || {
                    x += 10;
                    x
                };
                yield copy();
                x += 1;
            } finally {
                x += 1;
            }
            yield x;
        }
    );
    assert_eq!(pull(3, counting(1)), "11 3 end |");
}

#[test]
fn a_name_in_both_blocks_need_not_be_one_local() {
    macro_rules! variable {
        ($name:ident = $value:expr) => {
            let $name = $value;
        };
    }
    generator!(
            #[deny(unused)]
    fn namesakes(word: String, mut count: u8) -> impl Iterator<Item = String> {
                variable!(text = "ab");
                try {
                    text.chars().for_each(note);
                    count += 1;
                    yield word;
                } finally {
                    text.split('a').skip(1).for_each(note);
                    let (word, count) = ("own", 7);
                    note(format!("{word}{count}"));
                }
                note(count);
            }
        );
    assert_eq!(
        pull(2, namesakes("given".into(), 0)),
        r#"a b "given" b own7 1 end |"#
    );
}
