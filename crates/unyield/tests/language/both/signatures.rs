use std::fmt::{Debug, Display};
use std::rc::Rc;

use crate::log::{Guard, all, pull};

#[test]
fn a_local_that_is_gone_by_the_yield_does_not_count_for_send() {
    generator!(
        fn sendable() -> impl Iterator<Item = u8> + Send {
            let value = {
                let shared = Rc::new(1);
                *shared
            };
            yield value;
        }
    );
    assert_eq!(std::thread::spawn(|| all(sendable())).join().unwrap(), [1]);
}

#[test]
fn items_are_coerced() {
    generator!(
        fn boxed<const N: usize>() -> impl Iterator<Item = Box<dyn Display>> {
            yield Box::new(N);
            yield Box::new("two");
        }
    );
    assert!(boxed::<1>().map(|item| item.to_string()).eq(["1", "two"]));
}

#[test]
fn traits_can_have_generators() {
    trait Counted {
        fn limit(&self) -> u8;
        fn last(self: Box<Self>) -> impl Iterator<Item = u8>;

        generator!(
            fn upwards(&self) -> impl Iterator<Item = u8> {
                for n in 0..self.limit() {
                    yield n;
                }
            }
        );
    }
    impl Counted for u8 {
        fn limit(&self) -> u8 {
            *self
        }

        generator!(
            fn last(self: Box<Self>) -> impl Iterator<Item = u8> {
                yield self.limit() - 1;
            }
        );
    }
    assert_eq!(all(2.upwards()), [0, 1]);
    assert_eq!(all(Counted::last(Box::new(2))), [1]);
}

#[test]
fn a_boxed_generator_can_call_itself() {
    generator!(
        fn down(from: u8) -> Box<dyn Iterator<Item = u8> + Send> {
            yield from;
            if from > 0 {
                for number in down(from - 1) {
                    yield number;
                }
            }
        }
    );
    assert_eq!(all(down(2)), [2, 1, 0]);
}

#[test]
fn the_body_owns_all_of_self() {
    struct Pair(u8, #[expect(dead_code)] Guard);
    impl Pair {
        generator!(
            fn first(mut self, _other: Guard) -> impl Iterator<Item = u8> {
                self.0 += 1;
                yield self.0;
            }
        );
    }
    let items = Pair(1, Guard("self")).first(Guard("other"));
    assert_eq!(pull(2, items), "2 ~other ~self end |");
}

#[test]
fn an_alias_or_an_associated_type_can_be_returned() {
    type Numbers<'a> = Box<dyn Iterator<Item = u8> + 'a>;
    struct Bag(u8);
    generator!(
        fn doubled(numbers: &[u8]) -> Numbers<'_> {
            for number in numbers {
                yield number * 2;
            }
        }
    );
    impl IntoIterator for Bag {
        type Item = u8;
        type IntoIter = Numbers<'static>;

        generator!(
            fn into_iter(self) -> Self::IntoIter {
                yield self.0;
                yield self.0 + 1;
            }
        );
    }
    assert_eq!(all(doubled(&[1, 2])), [2, 4]);
    assert_eq!(all(Bag(7).into_iter()), [7, 8]);
}

#[test]
fn debug_prints_the_name_of_the_state() {
    generator!(
        fn looping(last: Option<u8>) -> impl Iterator<Item = Option<u8>> + Debug {
            yield Some(0);
            for number in 1..3 {
                yield Some(number);
            }
            let last = last?;
            yield Some(last);
        }

        #[fallible]
        fn failing() -> impl Iterator<Item = Option<u8>> + Debug {
            yield Some(0);
            None?;
        }
    );
    fn states(mut items: impl Iterator + Debug) -> String {
        let mut names = format!("{items:?}");
        while items.next().is_some() {
            names += &format!(" {items:?}");
        }
        format!("{names} {items:?}")
    }
    assert_eq!(
        states(looping(Some(3))),
        "Start Yield1 Yield2 Yield2 Yield3 Done"
    );
    assert_eq!(
        states(looping(None)),
        "Start Yield1 Yield2 Yield2 Failed Done"
    );
    assert_eq!(states(failing()), "Start Yield1 Done Done");
}

#[test]
fn the_size_is_known_only_after_the_end() {
    generator!(
        fn once(fails: bool) -> impl Iterator<Item = u8> {
            yield 1;
            assert!(!fails);
        }
    );
    for fails in [false, true] {
        let mut items = once(fails);
        assert_eq!(items.size_hint(), (0, None));
        items.next();
        assert_eq!(items.size_hint(), (0, None));
        assert_eq!(pull(1, &mut items), if fails { "panic |" } else { "end |" });
        assert_eq!(items.size_hint(), (0, Some(0)));
    }
}

#[test]
fn it_is_send_sync_and_unpin_with_no_bound_written() {
    fn is_free(_: &(impl Send + Sync + Unpin)) {}
    generator!(
        fn copies(text: String) -> impl Iterator<Item = String> {
            for count in 1..3 {
                yield text.repeat(count);
            }
        }
    );
    let mut items = copies("a".to_owned());
    is_free(&items);
    assert_eq!(items.next().unwrap(), "a");
    assert_eq!(std::thread::spawn(|| all(items)).join().unwrap(), ["aa"]);
}
