use std::sync::atomic::{AtomicU8, Ordering};

use unyield::generator;

use crate::log::{Guard, events, note};

#[test]
fn fold_goes_on_from_wherever_the_machine_is() {
    generator!(
        fn three(_guard: Guard) -> impl Iterator<Item = u8> {
            for item in 1..=3 {
                yield item;
            }
        }
    );
    for pulled in 0..5 {
        let mut machine = three(Guard("guard"));
        (0..pulled).filter_map(|_| machine.next()).for_each(note);
        machine.for_each(note);
        assert_eq!(events(), "1 2 3 ~guard");
    }
}

#[test]
fn fold_and_next_share_a_static() {
    generator!(
        fn ticket() -> impl Iterator<Item = u8> {
            yield {
                static NEXT: AtomicU8 = AtomicU8::new(0);
                NEXT.fetch_add(1, Ordering::Relaxed)
            };
        }
    );
    assert_eq!(
        (ticket().next(), ticket().sum(), ticket().next()),
        (Some(0), 1_u8, Some(2))
    );
}
