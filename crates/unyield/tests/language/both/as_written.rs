//! Types, conditions, names and orders are those of the function as it was written.

use std::ops::Deref;

use crate::log::{Guard, all, consume, events, note, pull};

#[test]
fn a_local_keeps_its_type_while_it_is_dead() {
    generator!(
        fn types(text: &str) -> impl Iterator<Item = usize> {
            let (mut narrow, mut parsed, mut decided_later) = (0_u16, 0_u8, 1);
            yield size_of_val(&decided_later) + usize::from(narrow) + usize::from(parsed);
            narrow = 3;
            parsed = text.parse().unwrap();
            decided_later = 5_u64;
            yield size_of_val(&narrow) + usize::from(parsed) + decided_later as usize;
        }
    );
    assert_eq!(all(types("10")), [8, 17]);
}

#[test]
fn a_field_is_reached_once_and_written_in_place() {
    #[derive(Clone, Copy)]
    struct Cursor(usize);
    impl Cursor {
        fn expect(&mut self, text: &str) {
            self.0 += text.len();
        }
    }
    struct Noisy((u8,));
    impl Deref for Noisy {
        type Target = (u8,);
        fn deref(&self) -> &(u8,) {
            note("deref");
            &self.0
        }
    }
    generator!(
        fn fields(mut parser: (Cursor, String), noisy: Box<Noisy>) -> impl Iterator<Item = usize> {
            parser.0.expect("ab");
            yield parser.0.0;
            yield usize::from((**noisy).0);
        }
    );
    let noisy = Box::new(Noisy((7,)));
    assert_eq!(all(fields((Cursor(0), String::new()), noisy)), [2, 7]);
    assert_eq!(events(), "deref");
}

#[test]
fn rustc_decides_what_diverges_and_what_is_promoted() {
    fn give_up() -> ! {
        panic!("on purpose")
    }
    mod process {
        pub fn abort(_: u8) {}
    }
    generator!(
        fn goes_on(is_fine: bool) -> impl Iterator<Item = u8> {
            let constant = &Some(3_u8);
            let number: u8 = if is_fine {
                yield 1;
                2
            } else {
                give_up();
            };
            process::abort(0);
            yield number + constant.unwrap();
        }
    );
    assert_eq!(all(goes_on(true)), [1, 5]);
}

#[test]
#[rustfmt::skip]
fn a_name_means_the_same_however_it_is_spelled() {
    generator!(
        fn spelled(guard: Guard) -> impl Iterator<Item = u8> {
            'block: { yield 1; break 'r#block; }
            consume(guard::<>);
            yield 2;
        }
    );
    assert_eq!(pull(2, spelled(Guard("a"))), "1 ~a 2 |");
}

#[test]
fn an_assignment_to_a_pattern_moves_only_what_it_binds() {
    struct Unit;
    impl Drop for Unit {
        fn drop(&mut self) {
            note("~unit");
        }
    }
    generator!(
        fn assigned() -> impl Iterator<Item = u8> {
            let (unit, mut a, mut b) = (Unit, 1, 2);
            Unit = unit;
            [a, b] = [b, a + b];
            yield a + b;
        }
    );
    assert_eq!(pull(1, assigned()), "5 | ~unit");
}

#[test]
fn a_trait_of_the_users_cannot_take_over_a_generated_call() {
    #[allow(dead_code)]
    trait Everywhere: Sized {
        fn take(self) {}
        fn get(self) {}
        fn is(self) {}
        fn suspend(self) {}
        fn shared(self) {}
    }
    impl<T> Everywhere for T {}
    generator!(
        fn given(first: Guard, second: Guard) -> impl Iterator<Item = usize> {
            try { yield first.0.len(); } finally { note(second.0); }
            consume(first);
            yield 2;
        }
    );
    assert_eq!(pull(2, given(Guard("a"), Guard("b"))), "1 b ~a 2 | ~b");
}

#[test]
fn an_operation_is_located_where_it_is_written() {
    #[derive(Clone, Copy)]
    struct Here(u8);
    impl std::ops::Add for Here {
        type Output = u32;
        #[track_caller]
        fn add(self, _: Here) -> u32 {
            std::panic::Location::caller().line()
        }
    }
    let first = line!() + 4;
    generator!(
        fn lines(mut shared: Here, saved: Here) -> impl Iterator<Item = Option<u32>> {
            try {
                yield Some(shared + Here(1));
                yield Some(saved + Some(Here(1))?);
                yield Some(Here(1) + saved);
            } finally {
                shared.0 += 1;
            }
        }
    );
    let lines = all(lines(Here(0), Here(0)));
    assert_eq!(lines, [0, 1, 2].map(|below| Some(first + below)));
}

#[test]
fn a_call_that_the_macro_writes_is_on_the_line_of_its_cause() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Line(u32);
    #[track_caller]
    fn line() -> Line {
        Line(std::panic::Location::caller().line())
    }
    impl From<()> for Line {
        #[track_caller]
        fn from((): ()) -> Self {
            line()
        }
    }
    impl std::ops::Not for &Line {
        type Output = Line;
        #[track_caller]
        fn not(self) -> Line {
            line()
        }
    }
    impl Iterator for Line {
        type Item = Line;
        #[track_caller]
        fn next(&mut self) -> Option<Line> {
            (std::mem::take(&mut self.0) > 0).then_some(line())
        }
    }
    let first = line!() + 4;
    impl Line {
        generator!(
            fn lines(&self) -> impl Iterator<Item = Result<Line, Line>> {
                yield Ok(!self);
                for next in Line(1) {
                    yield Ok(next);
                }
                Err(())?;
            }
        );
    }
    let expected = [Ok(Line(first)), Ok(Line(first + 1)), Err(Line(first + 4))];
    assert_eq!(all(Line(0).lines()), expected);
}

#[rustversion::attr(before(1.95), ignore = "Rust 1.88 puts a `for` at its source")]
#[test]
fn a_for_and_a_question_mark_are_where_they_begin() {
    struct Column(u32);
    impl From<()> for Column {
        #[track_caller]
        fn from((): ()) -> Self {
            Self(std::panic::Location::caller().column())
        }
    }
    impl Iterator for Column {
        type Item = Self;
        #[track_caller]
        fn next(&mut self) -> Option<Self> {
            Some(Self::from(()))
        }
    }
    generator!(
        #[fallible]
        fn columns() -> impl Iterator<Item = Result<Column, Column>> {
            #[allow(clippy::never_loop)]
            for column in Column(0) {
                yield Ok(column);
                #[allow(clippy::try_err)]
                Err(())?;
            }
        }
    );
    let column = |(Ok(column) | Err(column)): Result<Column, Column>| column.0;
    assert_eq!(
        Vec::from_iter(all(columns()).into_iter().map(column)),
        [13, 17]
    );
}

#[test]
fn a_coercion_of_a_saved_local_is_where_that_is_named() {
    struct Here;
    impl std::ops::Deref for Here {
        type Target = u32;
        #[track_caller]
        fn deref(&self) -> &u32 {
            Box::leak(Box::new(std::panic::Location::caller().column()))
        }
    }
    type Unknown = &'static Here;
    impl Here {
        generator!(
            fn columns(&self, other: Unknown) -> impl Iterator<Item = u32> {
                yield u32::clone(self);
                yield u32::clone(other);
            }
        );
    }
    assert_eq!(all(Here.columns(&Here)), [34, 34]);
}
