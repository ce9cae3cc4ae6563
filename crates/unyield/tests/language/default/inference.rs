//! Types that a heapless machine would learn out of order.

use unyield::generator;

use crate::log::all;

#[test]
fn types_flow_in_the_written_order_and_from_a_finally() {
    static TEXT: String = String::new();
    generator!(
        fn branches(is_first: bool) -> impl Iterator<Item = usize> {
            let mut found = None;
            if is_first {
                yield 0;
                found = Some(&TEXT);
            } else if let Some(text) = found {
                let _: &str = text;
            }
            yield found.iter().count() * size_of_val(&found);
        }

        fn guarded() -> impl Iterator<Item = usize> {
            let found = std::cell::Cell::new(None);
            try {
                yield 0;
                found.set(Some(&TEXT));
            } finally {
                if let Some(text) = found.get() {
                    let _: &str = text;
                }
            }
            yield size_of_val(&found);
        }
    );
    assert_eq!(all(branches(true)), [0, size_of::<&String>()]);
    assert_eq!(all(guarded()), [0, size_of::<&str>()]);
}

#[test]
fn a_resumed_let_else_still_expects_its_block_to_diverge() {
    fn die<T>() -> T {
        std::panic::panic_any(std::any::type_name::<T>())
    }
    generator!(
        fn dies(number: u8) -> impl Iterator<Item = u8> {
            let 0 = number else {
                yield 1;
                if number == 2 { return } else { die() }
            };
        }
    );
    let payload = std::panic::catch_unwind(|| all(dies(1))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"!"));
}

#[test]
fn a_binding_in_a_block_has_rustc_solve_no_bound() {
    trait Any<T> {}
    impl<A, T> Any<T> for A {}
    fn made<T, A: Any<T> + From<&'static [u8; 2]>>() -> A {
        A::from(PAIR)
    }
    const PAIR: &[u8; 2] = &[1, 2];
    generator!(
        fn size<T>() -> impl Iterator<Item = usize>
        where
            &'static [u8]: Any<T>,
        {
            let size = {
                let mut pair = made::<T, _>();
                pair = {
                    let _old: &_ = pair;
                    PAIR
                };
                size_of_val(&[pair])
            };
            yield size;
        }
    );
    assert_eq!(all(size::<()>()), [size_of::<&[u8; 2]>()]);
}
