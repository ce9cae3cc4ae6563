//! How a saved local is given up, or cloned.

use std::iter::FusedIterator;
use std::mem;

use unyield::generator;

use crate::log::{Guard, all, consume, note, pull};

#[test]
#[allow(clippy::blocks_in_conditions)]
fn braces_give_up_a_saved_local() {
    generator!(
        #[heapless]
        fn braces(first: Option<Guard>, second: Option<Guard>) -> impl Iterator<Item = u8> {
            yield 1;
            consume({ first }.unwrap());
            yield 2;
            match { second } {
                Some(_kept) => yield 3,
                None => note("none"),
            }
            yield 4;
        }
    );
    let new = || braces(Some(Guard("a")), Some(Guard("b")));
    assert_eq!(pull(1, new()), "1 | ~b ~a");
    assert_eq!(pull(5, new()), "1 ~a 2 3 ~b 4 end |");
}

#[test]
fn a_field_can_be_taken_and_a_function_called_once() {
    generator!(
        #[heapless]
        fn parts(
            mut pair: (Vec<Guard>, Guard),
            finish: impl FnOnce(),
        ) -> impl Iterator<Item = usize> {
            for guard in mem::take(&mut pair.0) {
                yield guard.0.len();
            }
            yield 0;
            ({ finish })();
        }
    );
    let given = Guard("c");
    let items = parts((vec![Guard("a")], Guard("b")), || consume(given));
    assert_eq!(pull(3, items), "1 ~a 0 ~c ~b end |");
}

#[test]
fn a_clone_goes_on_by_itself() {
    generator!(
        fn growing(mut text: String) -> impl FusedIterator<Item = String> + Clone + Send + Sync {
            for letter in "abc".chars() {
                text.push(letter);
                yield text.clone();
            }
        }
    );
    let mut original = growing(String::new());
    original.next();
    assert_eq!(all(original.clone()), ["ab", "abc"]);
    assert_eq!(all(original), ["ab", "abc"]);
}
