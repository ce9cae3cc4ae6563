use std::error::Error;

use unyield::generator;

use crate::log::{Guard, all, pull};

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
