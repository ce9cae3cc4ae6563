//! `fold`, for a body that can give its items to a function and so need never suspend.

/// Folds the items that `run` gives to its argument, and then the one that it returns.
#[inline(always)]
pub fn through_sink<T, B, F: FnMut(B, T) -> B>(
    init: B,
    combine: F,
    run: impl FnOnce(&mut dyn FnMut(T)) -> Option<T>,
) -> B {
    let mut consumer = Some((init, combine));
    let mut sink = |item| {
        // If `combine` panics it is dropped here, before the body's locals, as under `next`.
        let taken = consumer.take();
        consumer = taken.map(|(total, mut combine)| (combine(total, item), combine));
    };
    if let Some(last) = run(&mut sink) {
        sink(last);
    }
    let (total, _) = consumer.expect("the sink puts the consumer back");
    total
}
