use unyield::generator;

use crate::log::{Guard, all, consume, note, pull};

#[test]
fn what_a_loop_pattern_passes_over_lasts_for_the_round() {
    generator!(
        fn rounds(pairs: Vec<(Guard, Guard)>) -> impl Iterator<Item = &'static str> {
            for (first, _) in pairs {
                yield first.0;
            }
        }
    );
    let pairs = vec![(Guard("a"), Guard("b")), (Guard("c"), Guard("d"))];
    assert_eq!(pull(1, rounds(pairs)), r#""a" | ~a ~b ~c ~d"#);
}

#[test]
fn a_guard_that_panics_leaves_the_subject_in_its_place() {
    generator!(
        fn guarded(test: fn() -> bool) -> impl Iterator<Item = u8> {
            let subject = Some(Guard("subject"));
            let _younger = Guard("younger");
            yield 1;
            match subject {
                Some(guard) if test() => consume(guard),
                _ => note("kept"),
            }
            yield 2;
        }
    );
    assert_eq!(pull(2, guarded(|| true)), "1 ~subject 2 | ~younger");
    assert_eq!(pull(2, guarded(|| false)), "1 kept 2 | ~younger ~subject");
    assert_eq!(pull(2, guarded(|| panic!())), "1 ~younger ~subject panic |");
}

#[test]
fn a_closure_owns_what_it_captures() {
    generator!(
        #[allow(clippy::redundant_closure_call)]
        fn closures() -> impl Iterator<Item = usize> {
            let (a, b, c) = (Guard("a"), Guard("b"), Guard("c"));
            yield 0;
            let _idle = move || consume(&a);
            let once = || consume(b);
            yield 1;
            once();
            yield (|| c.0.len())();
        }
    );
    assert_eq!(pull(4, closures()), "0 1 ~b 1 ~a ~c end |");
}

impl Guard {
    fn send_off(self) {
        note("sent");
    }
    fn finish(&self) {
        note("finished");
    }
}

#[test]
fn any_method_can_consume_a_local_once_no_yield_follows() {
    generator!(
        fn tail() -> impl Iterator<Item = u8> {
            let (moved, borrowed) = (Guard("moved"), Guard("borrowed"));
            yield 1;
            borrowed.finish();
            moved.send_off();
        }
    );
    assert_eq!(pull(2, tail()), "1 finished sent ~moved ~borrowed end |");
}

#[test]
fn a_borrower_is_left_behind_at_a_yield() {
    struct Parser<'a>(&'a str);
    impl<'a> Parser<'a> {
        fn new(text: &'a str) -> Self {
            Self(text)
        }
    }
    generator!(
        fn borrowers(bytes: Vec<u8>) -> impl Iterator<Item = usize> {
            let mut line = String::from("a b c");
            yield 0;
            let lossy = String::from_utf8_lossy(&bytes);
            let words: Vec<&str> = line.split(' ').collect();
            let mut letters = line.chars().peekable();
            let parser = Parser::new(&line);
            letters.next();
            yield lossy.len() + words.len() + parser.0.len();
            let first = &mut line[..1];
            first.make_ascii_uppercase();
            line.push('!');
            yield line.len();
        }
    );
    assert_eq!(all(borrowers(vec![b'x'])), [0, 9, 6]);
}

#[test]
fn mutable_borrows_can_be_yielded() {
    generator!(
        fn cells(grid: &mut [Vec<u8>]) -> impl Iterator<Item = &mut u8> {
            for row in grid {
                for cell in row.iter_mut() {
                    yield cell;
                }
            }
        }
    );
    let mut grid = [vec![1, 2], vec![3]];
    all(cells(&mut grid))
        .into_iter()
        .for_each(|cell| *cell *= 2);
    assert_eq!(grid, [vec![2, 4], vec![6]]);
}

#[test]
fn the_fields_that_are_not_moved_out_last_until_the_end() {
    struct Parcel<'a> {
        label: &'a str,
        contents: Vec<Guard>,
        spare: Option<Guard>,
        _wrapping: Guard,
    }
    generator!(
        fn unpack(parcel: Parcel<'_>) -> impl Iterator<Item = &str> {
            for content in parcel.contents {
                yield content.0;
            }
            if let Some(spare) = parcel.spare {
                yield spare.0;
            }
            yield parcel.label;
        }
    );
    let parcel = Parcel {
        label: "label",
        contents: vec![Guard("a")],
        spare: Some(Guard("b")),
        _wrapping: Guard("wrapping"),
    };
    assert_eq!(
        pull(4, unpack(parcel)),
        r#""a" ~a "b" ~b "label" ~wrapping end |"#
    );
}

/// Its methods have names that say nothing of what they do with `self`.
struct Session(Guard);

impl Session {
    fn renamed(self, name: &'static str) -> Self {
        note("renamed");
        Self(Guard(name))
    }

    fn sibling(&self, name: &'static str) -> Self {
        assert_ne!(name, "bad");
        Self(Guard(name))
    }

    fn close(self) {
        note(format_args!("close-{}", self.0.0));
    }

    fn flush(&mut self) {
        note("flush");
    }
}

#[test]
fn a_local_can_be_rebuilt_by_any_method() {
    generator!(
        fn rebuilt(last: &'static str) -> impl Iterator<Item = u8> {
            let mut session = Session(Guard("a"));
            let _younger = Guard("younger");
            yield 1;
            session = session.renamed("b");
            yield 2;
            session = session.sibling(last);
            yield 3;
            session.flush();
        }
    );
    assert_eq!(
        pull(4, rebuilt("c")),
        "1 renamed ~a 2 ~b 3 flush ~younger ~c end |"
    );
    assert_eq!(
        pull(3, rebuilt("bad")),
        "1 renamed ~a 2 ~younger ~b panic |"
    );
}

#[test]
fn a_finally_can_call_any_method_on_the_local_that_ends_next() {
    generator!(
        fn closing(_older: Guard, session: Session, count: u8) -> impl Iterator<Item = u8> {
            try {
                yield count;
            } finally {
                session.close();
            }
        }

        fn flushing() -> impl Iterator<Item = u8> {
            let mut first = Session(Guard("first"));
            let mut second = Session(Guard("second"));
            let count = 1;
            try {
                yield count;
            } finally {
                let _inner = Guard("inner");
                second.flush();
                first.flush();
            }
        }
    );
    let closing = || closing(Guard("older"), Session(Guard("a")), 1);
    assert_eq!(pull(1, closing()), "1 | close-a ~a ~older");
    assert_eq!(pull(2, closing()), "1 close-a ~a ~older end |");
    assert_eq!(pull(1, flushing()), "1 | flush flush ~inner ~second ~first");
}

enum Event {
    Text {
        id: u8,
        parts: Vec<Guard>,
        _source: Guard,
    },
    Pair(Option<Guard>, #[expect(dead_code)] Guard),
    Bare(Guard),
}

fn events() -> [Event; 3] {
    [
        Event::Text {
            id: 7,
            parts: vec![Guard("part")],
            _source: Guard("source"),
        },
        Event::Pair(Some(Guard("left")), Guard("right")),
        Event::Bare(Guard("bare")),
    ]
}

#[test]
fn a_pattern_with_dots_leaves_the_rest_to_the_end_of_the_scope() {
    generator!(
        fn picked(events: [Event; 3]) -> impl Iterator<Item = u8> {
            for event in events {
                match event {
                    Event::Text { id: 0, parts, .. } => consume(parts),
                    Event::Text { mut id, parts, .. } => {
                        id += 1;
                        yield id;
                        note(parts.len());
                    }
                    Event::Pair(left, ..) => consume(left),
                    Event::Bare(_guard) => yield 9,
                }
                yield 0;
            }
        }
    );
    assert_eq!(
        pull(6, picked(events())),
        "8 1 ~part 0 ~source ~left 0 ~right 9 ~bare 0 end |"
    );
}

#[test]
fn a_pattern_with_dots_takes_nothing_through_a_reference() {
    generator!(
        fn lent(events: &mut [Event]) -> impl Iterator<Item = usize> {
            for event in events.iter_mut() {
                let mut count = 0;
                if let Event::Text { id, parts, .. } = event {
                    *id += 1;
                    count = parts.len();
                }
                yield count;
                note(matches!(event, Event::Bare(_)));
            }
        }

        fn shared(events: &[Event]) -> impl Iterator<Item = &u8> {
            for event in events {
                yield &0;
                let Event::Text { id, .. } = event else {
                    continue;
                };
                yield id;
            }
        }
    );
    let mut events = events();
    assert_eq!(all(lent(&mut events)), [1, 0, 0]);
    assert_eq!(all(shared(&events)), [&0, &8, &0, &0]);
    assert_eq!(all(lent(&mut events)), [1, 0, 0]);
}

#[test]
fn a_panic_drops_the_locals_and_ends_the_sequence() {
    generator!(
        fn failing(pair: (Guard, Guard)) -> impl Iterator<Item = u8> {
            consume(pair.0);
            yield 1;
            panic!("on purpose");
        }
    );
    let items = failing((Guard("a"), Guard("b")));
    assert_eq!(pull(4, items), "~a 1 ~b panic end end |");
}

#[test]
fn what_a_parameter_pattern_passes_over_is_dropped_with_the_parameter() {
    generator!(
        fn parameters((_a, _): (Guard, Guard), _: Guard, _d: Guard) -> impl Iterator<Item = u8> {
            yield 1;
        }
    );
    let new = || parameters((Guard("a"), Guard("b")), Guard("c"), Guard("d"));
    assert_eq!(pull(0, new()), "| ~a ~b ~c ~d");
    assert_eq!(pull(1, new()), "1 | ~d ~c ~a ~b");
    assert_eq!(pull(2, new()), "1 ~d ~c ~a ~b end |");
}

#[test]
fn the_bindings_of_a_let_chain_last_for_its_block() {
    generator!(
        fn chain() -> impl Iterator<Item = u8> {
            if let Some(_first) = Some(Guard("a"))
                && let Some(_second) = Some(Guard("b"))
            {
                yield 1;
            }
        }
    );
    assert_eq!(pull(1, chain()), "1 | ~b ~a");
    assert_eq!(pull(2, chain()), "1 ~b ~a end |");
}
