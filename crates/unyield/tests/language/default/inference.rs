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
