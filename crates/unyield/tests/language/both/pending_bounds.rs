//! rustc solves a bound by the `where` clause here if it tries too soon, and `B` is then `Special`.

use std::any::TypeId;
use std::cell::Cell;

use crate::log::all;

type General = for<'a> fn(&'a u8);
type Special = fn(&'static u8);
const NOTHING: General = |_| {};

trait Any<T, B> {}
impl<A, T, B> Any<T, B> for A {}

/// Whether `B` is `General`, and a type that has rustc expect that of the last argument.
type Verdict<B> = (bool, fn(B));

fn judge<T, A: Any<T, B>, B: 'static>(_: Option<A>, _: Option<u8>, _: B) -> Verdict<B> {
    (TypeId::of::<B>() == TypeId::of::<General>(), |_| {})
}

#[test]
fn a_move_among_operands_solves_none() {
    const YES: Option<bool> = Some(true);
    generator!(
        fn moving<T>(saved: Option<u8>) -> impl Iterator<Item = bool>
        where
            bool: Any<T, Special>,
        {
            let verdict: Verdict<General> = judge::<T, _, _>(YES, saved, NOTHING);
            yield verdict.0;
        }
    );
    assert_eq!(all(moving::<()>(None)), [true]);
}

#[test]
fn a_move_of_the_base_of_a_struct_solves_none() {
    struct Parts<T, A: Any<T, B>, B> {
        first: A,
        last: Option<(T, B)>,
    }
    fn is_general<T, B: 'static>(_: Option<(T, B)>) -> bool {
        TypeId::of::<B>() == TypeId::of::<General>()
    }
    generator!(
        fn updating<T>(old: Parts<T, bool, General>) -> impl Iterator<Item = bool>
        where
            bool: Any<T, Special>,
        {
            let new = Parts::<T, _, _> {
                first: true,
                ..{ old }
            };
            let Parts { first, last } = { new };
            yield first == is_general(last);
        }
    );
    let (first, last) = (false, None::<((), _)>);
    assert_eq!(all(updating(Parts { first, last })), [true]);
}

#[test]
fn a_question_mark_solves_none_after_its_value() {
    const NO_BYTE: Option<u8> = None;
    generator!(
        #[fallible]
        fn failing<T>(read: fn() -> Option<Option<bool>>) -> impl Iterator<Item = Option<bool>>
        where
            bool: Any<T, Special>,
        {
            let verdict: Verdict<General> = judge::<T, _, _>(read()?, NO_BYTE, NOTHING);
            yield Some(verdict.0);
        }
    );
    assert_eq!(all(failing::<()>(|| Some(None))), [Some(true)]);
}

#[test]
fn a_moved_local_is_decided_as_soon_as_its_original() {
    struct Linked<A, X>(Option<Cell<(A, X)>>);
    fn linked<X>(_: &mut Option<X>) -> Linked<bool, X> {
        Linked(None)
    }
    fn pass<T, A: Any<T, B>, B: 'static>(
        link: Linked<A, u8>,
        other: Option<u8>,
        last: B,
    ) -> Verdict<B> {
        assert!(link.0.is_none());
        judge::<T, A, B>(None, other, last)
    }
    generator!(
        fn late<T>() -> impl Iterator<Item = bool>
        where
            bool: Any<T, Special>,
        {
            let mut saved = None;
            yield true;
            let link = linked(&mut saved);
            let verdict: Verdict<General> = pass::<T, _, _>(link, saved, NOTHING);
            yield verdict.0;
        }
    );
    assert_eq!(all(late::<()>()), [true, true]);
}
