use std::sync::Mutex;

use crate::log::{Guard, all, events, note, pull};

#[test]
fn the_failure_is_yielded_before_the_locals_are_dropped() {
    generator!(
        fn fails() -> impl Iterator<Item = Result<u8, u64>> {
            let _outer = Guard("outer");
            let value = {
                let _inner = Guard("inner");
                Err(7_u8)?
            };
            yield Ok(value);
        }
    );
    assert_eq!(pull(3, fails()), "Err(7) ~inner ~outer end end |");
    assert_eq!(pull(1, fails()), "Err(7) | ~inner ~outer");
}

#[test]
fn fold_gets_the_same_last_item() {
    generator!(
        #[fallible]
        fn digits(text: &str) -> impl Iterator<Item = Option<u32>> {
            let _guard = Guard("guard");
            for letter in text.chars() {
                yield Some(letter.to_digit(10)?);
            }
        }
    );
    assert_eq!(pull(3, digits("1x2")), "Some(1) ~guard None end |");
    digits("1x2").for_each(|item| note(format_args!("{item:?}")));
    assert_eq!(events(), "Some(1) ~guard None");
}

#[test]
fn a_borrow_and_a_lock_can_be_in_scope_at_a_failure() {
    generator!(
        #[fallible]
        fn first(shared: Mutex<Vec<u8>>) -> impl Iterator<Item = Result<u8, &'static str>> {
            let first = {
                let list = shared.lock().unwrap();
                *list.first().ok_or("empty")?
            };
            yield Ok(first);
            Err("no more")
        }
    );
    assert_eq!(all(first(Mutex::default())), [Err("empty")]);
    assert_eq!(all(first(vec![4].into())), [Ok(4), Err("no more")]);
}

#[derive(Debug, PartialEq)]
enum Fault {
    Syntax,
    Zero,
}

#[test]
fn a_fallible_body_may_end_in_an_outcome_or_never() {
    generator!(
        #[fallible]
        fn fails() -> impl Iterator<Item = Result<u8, Fault>> {
            yield Err(Fault::Syntax);
            Err(Fault::Zero)
        }

        #[fallible]
        fn succeeds() -> impl Iterator<Item = Result<u8, Fault>> {
            yield Ok(1);
            Ok(())
        }

        #[fallible]
        fn countdown(mut from: u8) -> impl Iterator<Item = Option<u8>> {
            loop {
                from = from.checked_sub(1)?;
                yield Some(from);
            }
        }
    );
    assert_eq!(all(fails()), [Err(Fault::Syntax), Err(Fault::Zero)]);
    assert_eq!(all(succeeds()), [Ok(1)]);
    assert_eq!(all(countdown(2)), [Some(1), Some(0), None]);
}

#[test]
fn a_question_mark_can_be_in_the_operand_of_a_yield() {
    generator!(
        fn digit(letter: char) -> impl Iterator<Item = Option<u32>> {
            let _local = Guard("local");
            yield Some(letter.to_digit(10)?);
            yield Some(0);
        }
    );
    assert_eq!(pull(2, digit('x')), "None ~local end |");
    assert_eq!(pull(2, digit('1')), "Some(1) Some(0) | ~local");
}

#[test]
fn a_fallible_body_runs_its_finally_before_the_error_even_of_its_tail() {
    fn flush(by: u8) -> Result<(), u8> {
        if by == 3 { Err(by) } else { Ok(()) }
    }
    generator!(
        #[fallible]
        fn save(by: u8) -> impl Iterator<Item = Result<u8, u8>> {
            let _local = Guard("local");
            try {
                yield Ok(0);
                match by {
                    1 => Err(by)?,
                    2 => return Err(by),
                    _ => {}
                }
            } finally {
                note("finally");
            }
            flush(by)
        }
    );
    for by in 1..=3 {
        let expected = format!("Ok(0) finally ~local Err({by}) end |");
        assert_eq!(pull(3, save(by)), expected);
    }
    assert_eq!(pull(2, save(4)), "Ok(0) finally ~local end |");
}

#[test]
fn the_last_expression_extends_no_temporary() {
    generator!(
        #[fallible]
        #[allow(clippy::borrow_deref_ref, reason = "a `let` would extend this borrow")]
        fn named(is_bad: bool) -> impl Iterator<Item = Result<u8, &'static str>> {
            yield Ok(1);
            try {
                if is_bad {
                    Err(&*Guard("temporary").0)
                } else {
                    Ok(())
                }
            } finally {
                note("finally");
            }
        }
    );
    assert_eq!(
        pull(2, named(true)),
        r#"Ok(1) ~temporary finally Err("temporary") |"#
    );
}
