use crate::log::{Guard, consume, pull};

#[test]
fn a_local_that_is_never_read_lasts_until_its_scope_ends() {
    generator!(
        fn held() -> impl Iterator<Item = u8> {
            let _outer = Guard("outer");
            {
                let _inner = Guard("inner");
                yield 1;
            }
            yield 2;
        }
    );
    assert_eq!(pull(1, held()), "1 | ~inner ~outer");
    assert_eq!(pull(3, held()), "1 ~inner 2 ~outer end |");
}

#[test]
fn a_panic_drops_the_locals_and_ends_the_machine() {
    generator!(
        fn panics() -> impl Iterator<Item = u8> {
            let _guard = Guard("guard");
            yield 1;
            panic!("on purpose");
        }
    );
    assert_eq!(pull(4, panics()), "1 ~guard panic end end |");
}

#[test]
fn a_cursor_in_the_state_is_dropped_after_a_younger_local_in_a_slot() {
    struct Source;
    impl Source {
        fn iter(&self) -> impl Iterator<Item = u8> + use<> {
            let guard = Guard("cursor");
            (1..3).inspect(move |_| consume(&guard))
        }
    }
    generator!(
        fn ordered(source: &Source) -> impl Iterator<Item = u8> {
            let _older = Guard("older");
            for item in source.iter() {
                let _younger = Guard("younger");
                yield item;
            }
        }
    );
    assert_eq!(pull(1, ordered(&Source)), "1 | ~younger ~cursor ~older");
}

#[test]
fn parameters_drop_first_to_last_until_the_start_and_last_to_first_after_it() {
    generator!(
        fn parameters(_a: Guard, _b: Guard, _: Guard, _d: Guard) -> impl Iterator<Item = u8> {
            yield 1;
        }
    );
    let new = || parameters(Guard("a"), Guard("b"), Guard("c"), Guard("d"));
    assert_eq!(pull(0, new()), "| ~a ~b ~c ~d");
    assert_eq!(pull(1, new()), "1 | ~d ~c ~b ~a");
    assert_eq!(pull(2, new()), "1 ~d ~c ~b ~a end |");
}
