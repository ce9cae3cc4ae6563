//! The checks on an exercise, and `cargo book exercise`.

use crate::fixture::{SOLUTION, STARTER, SmallBook};

const ATTEMPT: &str = "attempts/double.rs";
const EXERCISE: &[&str] = &["exercise", "double"];

#[test]
fn solution_that_does_not_pass() {
    SmallBook::new()
        .replace(SOLUTION, "* 2", "* 3")
        .assert_reports(SOLUTION, "+63");
}

#[test]
fn starter_that_passes() {
    SmallBook::new()
        .replace(STARTER, "21", "42")
        .assert_reports(STARTER, "it passes already");
}

#[test]
fn starter_that_does_not_compile() {
    SmallBook::new()
        .replace(STARTER, "21", "answer")
        .assert_reports(STARTER, "it does not compile");
}

#[test]
fn a_reader_starts_fails_and_solves() {
    let book = SmallBook::new();
    assert_eq!(book.succeeds(&["exercise"]), "double\n");

    assert!(book.succeeds(EXERCISE).contains(ATTEMPT));
    assert_eq!(book.read(ATTEMPT), book.read(STARTER));
    assert_eq!(book.succeeds(&["exercise"]), "double (started)\n");

    book.fails(EXERCISE, "-42\n+21");
    book.replace(ATTEMPT, "21", "21 + 21");
    assert!(book.succeeds(EXERCISE).starts_with("Solved"));
}

#[test]
fn a_half_written_attempt_is_kept_and_leaves_the_book_sound() {
    let book = SmallBook::new();
    book.write(ATTEMPT, "fn main() {");
    book.fails(EXERCISE, "--> attempts/double.rs:1");
    assert_eq!(book.read(ATTEMPT), "fn main() {");
    book.assert_sound();
}

#[test]
fn an_attempt_may_have_crlf_and_a_byte_order_mark() {
    let book = SmallBook::new();
    let solution = book.read(SOLUTION).replace('\n', "\r\n");
    book.write(ATTEMPT, format!("\u{feff}{solution}"));
    assert!(book.succeeds(EXERCISE).starts_with("Solved"));
}

#[test]
fn an_unknown_exercise_lists_the_known_ones() {
    let book = SmallBook::new();
    book.fails(&["exercise", "../double"], "The exercises are:\n  double");
    assert!(!book.book.has("attempts"));
}
