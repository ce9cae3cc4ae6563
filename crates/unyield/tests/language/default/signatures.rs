use std::iter::FusedIterator;

use unyield::generator;

use crate::log::all;

#[test]
fn a_function_that_can_be_called_once_is() {
    generator!(
        fn once<F>(make: F) -> impl Iterator<Item = String>
        where
            F: FnOnce(u8) -> String,
        {
            yield String::new();
            yield make(1);
        }
    );
    let text = String::from("made");
    assert_eq!(all(once(|_| text)), ["", "made"]);
}

#[test]
fn a_suspended_generator_can_go_to_another_thread() {
    generator!(
        fn letters(word: String) -> impl FusedIterator<Item = char> + Send + Sync + Unpin {
            let mut count = 0;
            try {
                for letter in word.chars() {
                    count += 1;
                    yield letter;
                }
            } finally {
                assert_eq!(count, word.len());
            }
        }
    );
    let mut letters = letters("abc".to_owned());
    assert_eq!(letters.next(), Some('a'));
    let rest = std::thread::spawn(|| all(letters)).join().unwrap();
    assert_eq!(rest, ['b', 'c']);
}

#[test]
fn a_boxed_generator_can_lend_a_local_to_itself() {
    generator!(
        fn ruler(height: &u8) -> Box<dyn Iterator<Item = u8> + Send + '_> {
            if let Some(lower) = height.checked_sub(1) {
                for mark in ruler(&lower).chain([*height]).chain(ruler(&lower)) {
                    yield mark;
                }
            }
        }
    );
    assert_eq!(all(ruler(&3)), [1, 2, 1, 3, 1, 2, 1]);
}

#[test]
fn the_default_can_be_asked_for_by_name() {
    generator!(
        #[pinned]
        fn letters(word: String) -> impl Iterator<Item = char> {
            for letter in word.chars() {
                yield letter;
            }
        }
    );
    assert_eq!(all(letters("ab".to_owned())), ['a', 'b']);
}

#[test]
fn the_item_can_be_a_closure() {
    generator!(
        fn adders() -> impl Iterator<Item = impl Fn(u8) -> u8> {
            for step in 1_u8..3 {
                yield move |n: u8| n + step;
            }
        }
    );
    assert_eq!(adders().fold(0, |n, add| add(n)), 3);
}
