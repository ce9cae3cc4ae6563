use unyield::generator;

use crate::log::{Guard, consume, note, pull};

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
fn parameters_drop_first_to_last_until_the_start_and_last_to_first_after_it() {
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
fn a_temporary_that_a_let_extends_is_kept() {
    generator!(
        fn extended() -> impl Iterator<Item = u8> {
            let _first = &Guard("first");
            let _pair = (1, &Guard("second"));
            let constant = &[3, 4];
            yield 1;
            yield constant[1];
        }
    );
    assert_eq!(pull(3, extended()), "1 4 ~second ~first end |");
}

#[test]
fn a_binding_that_a_let_chain_shadows_is_kept() {
    generator!(
        fn chain() -> impl Iterator<Item = u8> {
            if let Some(_guard) = Some(Guard("a"))
                && let Some(_guard) = Some(Guard("b"))
            {
                yield 1;
            }
        }
    );
    assert_eq!(pull(2, chain()), "1 ~b ~a end |");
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
