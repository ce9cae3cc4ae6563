use std::cell::RefCell;

use crate::log::{Guard, all, consume, note, pull};

#[test]
fn a_move_on_one_branch_leaves_the_local_on_the_other() {
    generator!(
        fn maybe(moves: bool) -> impl Iterator<Item = u8> {
            let guard = Guard("guard");
            if moves {
                consume(guard);
            }
            yield 1;
        }
    );
    assert_eq!(pull(2, maybe(true)), "~guard 1 end |");
    assert_eq!(pull(2, maybe(false)), "1 ~guard end |");
}

#[test]
fn assignment_drops_the_old_value_only_if_it_is_there() {
    generator!(
        fn refilled() -> impl Iterator<Item = u8> {
            let mut guard = Guard("a");
            yield 1;
            consume(guard);
            guard = Guard("b");
            note(guard.0);
            yield 2;
            guard = Guard("c");
            yield 3;
            note(guard.0);
        }
    );
    assert_eq!(pull(4, refilled()), "1 ~a b 2 ~b 3 c ~c end |");
}

#[test]
fn a_lock_on_the_callers_data_is_held_across_a_yield() {
    generator!(
        fn locked(cell: &RefCell<u8>) -> impl Iterator<Item = u8> {
            let value = cell.borrow_mut();
            yield *value;
        }
    );
    let cell = RefCell::new(1);
    let mut machine = locked(&cell);
    assert_eq!(machine.next(), Some(1));
    assert!(cell.try_borrow().is_err());
    assert_eq!(machine.next(), None);
    assert!(cell.try_borrow().is_ok());
}

#[test]
fn a_mutable_borrow_can_be_split_and_yielded() {
    generator!(
        fn heads(mut rest: &mut [u8]) -> impl Iterator<Item = &mut u8> {
            while let Some((head, tail)) = rest.split_first_mut() {
                yield head;
                rest = tail;
            }
        }
    );
    let mut row = [1, 2];
    for cell in all(heads(&mut row)) {
        *cell *= 2;
    }
    assert_eq!(row, [2, 4]);
}

#[test]
fn a_local_keeps_its_turn_if_the_body_ends_on_the_way_to_its_move() {
    fn step(by: u8) -> Result<u8, u8> {
        assert_ne!(by, 0);
        if by == 1 { Err(by) } else { Ok(by) }
    }
    generator!(
        #[fallible]
        fn moving(by: u8) -> impl Iterator<Item = Result<u8, u8>> {
            let _older = Guard("older");
            let moved = Guard("moved");
            let _younger = Guard("younger");
            yield Ok(0);
            consume((moved.0, step(by)?, moved));
        }
    );
    assert_eq!(pull(2, moving(0)), "Ok(0) ~younger ~moved ~older panic |");
    assert_eq!(pull(2, moving(1)), "Ok(0) ~younger ~moved ~older Err(1) |");
    assert_eq!(pull(2, moving(2)), "Ok(0) ~moved ~younger ~older end |");
}

#[test]
fn a_branch_of_an_item_or_of_a_let_moves_only_what_it_names() {
    generator!(
        fn either(first: Guard, second: Guard, way: u8) -> impl Iterator<Item = Option<u8>> {
            let _kept = match way {
                0 => return,
                _ => first,
            };
            yield match way {
                1 => Some(second).and(None),
                _ => Some(way),
            };
        }
    );
    let run = |way| pull(2, either(Guard("a"), Guard("b"), way));
    assert_eq!(run(0), "~b ~a end end |");
    assert_eq!(run(1), "~b None ~a end |");
    assert_eq!(run(2), "Some(2) ~a ~b end |");
}

#[test]
fn a_copy_that_its_statement_may_skip_or_repeat_is_the_newest_value() {
    generator!(
        fn parities(start: (i8,)) -> impl Iterator<Item = i8> {
            let mut number = start.0;
            yield number;
            number = (number + 1).min(5);
            if number < 0 {
                panic!("negative");
            } else if number % 2 == 0 {
                yield 2;
            }
            let mut rest = start.0;
            yield 0;
            while rest - 3 < 0 {
                rest = 3;
                yield 3;
            }
        }
    );
    assert_eq!(pull(5, parities((1,))), "1 2 0 3 end |");
}

/// The mark in the middle of this name is no letter.
#[test]
fn no_name_of_the_macros_hides_a_local() {
    generator!(
        fn both(मूल्य_taken: (u8,), मूल्य: (u8,)) -> impl Iterator<Item = u8> {
            consume(मूल्य);
            yield मूल्य_taken.0;
        }
    );
    assert_eq!(all(both((2,), (1,))), [2]);
}

#[test]
fn a_bare_arm_drops_a_waiting_operand_before_a_later_temporary() {
    fn refuse(_: &Guard) -> Option<u8> {
        None
    }
    fn send(_: Guard, _: u8) {}
    generator!(
        #[fallible]
        fn sending(outer: Guard, way: u8) -> impl Iterator<Item = Option<u8>> {
            match (way, Guard("bound")) {
                (0, _bound) => send(outer, refuse(&Guard("temporary"))?),
                (_, _bound) => yield Some(1),
            }
            yield Some(2);
        }
    );
    let trace = pull(1, sending(Guard("outer"), 0));
    assert_eq!(trace, "~outer ~temporary ~bound None |");
}
