use unyield::generator;

use crate::log::{Guard, all, note, pull};

#[test]
fn locals_of_disjoint_scopes_share_their_room() {
    generator!(
        #[heapless]
        fn in_turn() -> impl Iterator<Item = u8> {
            {
                let first = [1; 1000];
                yield first[0];
                yield first[1];
            }
            for round in 2..4 {
                let second = [round; 1000];
                yield second[0];
                yield second[1];
            }
            let third = [4; 1000];
            yield third[0];
            yield third[1];
        }
    );
    assert!(size_of_val(&in_turn()) < 1100);
    assert_eq!(all(in_turn()), [1, 1, 2, 2, 3, 3, 4, 4]);
}

#[test]
fn a_copy_that_is_not_read_again_takes_no_room() {
    generator!(
        #[heapless]
        fn scratch() -> impl Iterator<Item = u8> {
            let table = [1; 1000];
            yield table[0];
        }
    );
    assert!(size_of_val(&scratch()) < 8);
}

#[test]
fn a_large_local_does_not_move() {
    generator!(
        #[heapless]
        fn addresses() -> impl Iterator<Item = usize> {
            let table = [0_u8; 4096];
            loop {
                yield table.as_ptr().addr();
            }
        }
    );
    let mut machine = addresses();
    let start = (&raw const machine).addr();
    let inside = start..start + size_of_val(&machine);
    assert!(
        machine
            .by_ref()
            .take(3)
            .all(|address| inside.contains(&address))
    );
}

#[test]
fn a_long_machine_keeps_its_numbers_in_slots() {
    macro_rules! loops {
        ($($limit:literal)*) => {
            generator!(
                #[heapless]
                fn long(step: u32) -> impl Iterator<Item = u32> + Clone {
                    let mut total = 0;
                    $(for i in 0..$limit { total += step; yield total + i; })*
                }
            );
        };
    }
    loops!(1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2);
    let expected = (1..=27).map(|count| count * 10 + u32::from(count % 3 == 0));
    assert_eq!(all(long(10)), Vec::from_iter(expected));
}

#[test]
#[allow(clippy::while_let_on_iterator)]
fn a_source_is_stored_once() {
    generator!(
        #[heapless]
        fn by_next(mut source: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
            while let Some(byte) = source.next() {
                yield byte;
            }
        }

        #[heapless]
        fn by_for(source: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
            yield 0;
            for byte in source {
                yield byte;
            }
        }
    );
    let stages = by_for(by_next(by_for(by_next(by_for(by_for([1; 4096]))))));
    assert!(size_of_val(&stages) < 4096 + 256);
    assert_eq!(all(stages).len(), 4100);
}

#[test]
fn a_machine_with_many_locals_drops_them_in_order() {
    macro_rules! crowded {
        ($($name:ident)*) => {
            generator!(
                #[heapless]
                fn crowded(rounds: u8) -> impl Iterator<Item = Option<&'static str>> {
                    let mut count: u8 = 0;
 for round in 0..rounds {
                        try {
                            $(
                                let $name = Guard(stringify!($name));
                                if round == 0 {
                                    yield Some($name.0);
                                }
                                count += Some(1)?;
                            )*
                        } finally {
                            note(count);
                        }
                    }
                }
            );
        };
    }
    crowded!(a b c d e f g h i j k l m n o p q r s t);
    assert_eq!(pull(2, crowded(1)), r#"Some("a") Some("b") | ~b ~a 1"#);
    let log = pull(21, crowded(2));
    assert!(log.contains("~b ~a 20 ~t ~s") && log.ends_with("~b ~a 40 end |"));
}
