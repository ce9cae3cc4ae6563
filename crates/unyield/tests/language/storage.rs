use unyield::generator;

use crate::log::all;

#[test]
fn locals_of_disjoint_scopes_share_their_room() {
    generator!(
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
