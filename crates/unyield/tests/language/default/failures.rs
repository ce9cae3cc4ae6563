use std::error::Error;
use std::num::ParseIntError;

use unyield::generator;

use crate::log::{Guard, all, note, pull};

#[test]
fn it_works_in_loops_over_locals_and_inside_macros() {
    generator!(
        fn sums(lines: Vec<String>) -> impl Iterator<Item = Result<String, Box<dyn Error>>> {
            for line in lines {
                let mut numbers = Vec::new();
                for word in line.split(' ') {
                    numbers.push(word.parse::<u8>()?);
                }
                for number in numbers.iter_mut() {
                    *number = number.checked_mul(2).ok_or("too large")?;
                }
                yield Ok(format!("{}", numbers.iter().max().ok_or("empty")?));
            }
        }
    );
    let items = all(sums(["1 2", "200", "3"].map(String::from).to_vec()));
    let items: Vec<_> = items
        .into_iter()
        .map(|item| item.map_err(|error| error.to_string()))
        .collect();
    assert_eq!(items, [Ok("4".to_owned()), Err("too large".to_owned())]);
}

macro_rules! bail {
    ($error:expr) => {
        return Err($error.into())
    };
}

macro_rules! attempt {
    ($result:expr) => {
        $result?
    };
}

#[test]
fn every_way_to_fail_cleans_up_before_the_error() {
    generator!(
        #[fallible]
        fn fails(by: u8) -> impl Iterator<Item = Result<u8, u64>> {
            let _outer = Guard("outer");
            try {
                let _inner = Guard("inner");
                yield Err(0);
                match by {
                    1 => Err(by)?,
                    2 => return Err(2),
                    3 => bail!(by),
                    4 => attempt!(Err(by)),
                    5 => return,
                    _ => return Ok(()),
                }
            } finally {
                note("finally");
            }
            yield Ok(9);
        }
    );
    for by in 1..=4 {
        let expected = format!("Err(0) ~inner finally ~outer Err({by}) end |");
        assert_eq!(pull(3, fails(by)), expected);
    }
    for by in 5..=6 {
        assert_eq!(pull(2, fails(by)), "Err(0) ~inner finally ~outer end |");
    }
}

#[derive(Debug, PartialEq)]
enum Fault {
    Syntax,
    Zero,
}

impl From<ParseIntError> for Fault {
    fn from(_: ParseIntError) -> Self {
        Self::Syntax
    }
}

macro_rules! ensure {
    ($condition:expr, $fault:expr) => {
        if !$condition {
            return Err($fault);
        }
    };
}

#[test]
fn a_plain_question_mark_yields_the_failure_and_then_returns() {
    generator!(
        fn number(word: &str) -> impl Iterator<Item = Result<u8, Fault>> {
            let _local = Guard("local");
            assert!(word.parse::<u8>()? > 0);
            yield Ok(word.parse()?);
        }
    );
    assert_eq!(pull(2, number("x")), "Err(Syntax) ~local end |");
    assert_eq!(pull(2, number("1")), "Ok(1) ~local end |");
}

#[test]
fn a_fallible_body_cleans_up_before_its_error() {
    generator!(
        #[fallible]
        fn numbers(list: &str) -> impl Iterator<Item = Result<u8, Fault>> {
            let _local = Guard("local");
            let mut count = 0;
            try {
                for word in list.to_lowercase().split(' ') {
                    if word == "end" {
                        return;
                    }
                    count += 1;
                    let number = word.parse()?;
                    ensure!(number >= count, Fault::Zero);
                    yield Ok(number);
                }
            } finally {
                note(count);
            }
        }
    );
    assert_eq!(pull(3, numbers("1 x")), "Ok(1) 2 ~local Err(Syntax) end |");
    assert_eq!(pull(2, numbers("0 1")), "1 ~local Err(Zero) end |");
    assert_eq!(pull(2, numbers("1 end 2")), "Ok(1) 1 ~local end |");
    assert_eq!(pull(1, numbers("1 2")), "Ok(1) | 1 ~local");
}

#[test]
fn in_a_closure_it_belongs_to_the_closure() {
    generator!(
        fn firsts(words: &[&str]) -> impl Iterator<Item = u32> {
            for word in words {
                let digit = |word: &str| word.chars().next()?.to_digit(10);
                yield digit(word).unwrap_or(0);
            }
        }
    );
    assert_eq!(all(firsts(&["", "7"])), [0, 7]);
}
