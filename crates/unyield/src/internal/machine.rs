//! The iterator that a generator returns.
//!
//! It holds a `state`, which says where the body stopped and carries the small locals; `slots`,
//! where the other locals stay; and a closure, which captures at most some borrowed parameters.
//! The closure is what lets rustc infer the type of every saved local.

use core::iter::FusedIterator;
use core::{fmt, mem};

use super::arms::{Advance, Enter, Exit};
use super::slot::never;

#[derive(Clone)]
pub struct Machine<State: Default, Slots, Arms: Advance<State, Slots>> {
    pub(super) state: State,
    pub(super) slots: Slots,
    pub(super) arms: Arms,
}

impl<State: Default, Slots, Arms> Iterator for Machine<State, Slots, Arms>
where
    Arms: Advance<State, Slots>,
{
    type Item = Arms::Item;

    // The straight copy of an outer generator calls this too, and LLVM would then inline neither.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { state, slots, arms } = self;
        macro_rules! run {
            ($entry:expr, $again:expr) => {
                match arms.run($entry, state, slots, false) {
                    Exit::Yield(item) => return Some(item),
                    Exit::Jump(join) => join,
                    Exit::Again => $again,
                    Exit::Finish => {
                        // It is `Done` already. But now every way out writes the state, so the
                        // optimiser can leave out the write on the way in.
                        mem::forget(arms.take(state));
                        return None;
                    }
                }
            };
        }
        let mut join = loop {
            // The state is `Done` until an arm saves another, and so it is after a panic too.
            let entry = Enter::Resume(arms.take(state));
            break run!(entry, continue);
        };
        // LLVM turns "choose an arm, then match on the choice" into a plain jump, but not across
        // the head of a loop. Most calls need one jump, so that one comes before the loop.
        join = run!(Enter::Jump(join), never());
        loop {
            join = run!(Enter::Jump(join), never());
        }
    }

    /// `sum`, `for_each` and their kin take every item, so a fresh machine need never suspend.
    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, init: B, mut combine: F) -> B {
        let mut total = Some(init);
        let mut sink = |item| total = total.take().map(|total| combine(total, item));
        let entry = Enter::Fold(&mut sink);
        let exit = self
            .arms
            .run(entry, &mut self.state, &mut self.slots, false);
        if let Exit::Yield(failure) = exit {
            sink(failure);
        }

        let mut total = total.expect("the sink always puts the total back");
        for item in &mut self {
            total = combine(total, item);
        }
        total
    }
}

impl<State: Default, Slots, Arms: Advance<State, Slots>> FusedIterator
    for Machine<State, Slots, Arms>
{
}

impl<State: Default, Slots, Arms: Advance<State, Slots>> Drop for Machine<State, Slots, Arms> {
    #[inline]
    fn drop(&mut self) {
        // Resuming leaves the scopes in order, as a `return` from the `yield` would.
        if Arms::RESUME_TO_DROP {
            let entry = Enter::Resume(mem::take(&mut self.state));
            self.arms.run(entry, &mut self.state, &mut self.slots, true);
        }
    }
}

pub trait Named {
    fn name(&self) -> &'static str;
}

impl<State: Default + Named, Slots, Arms: Advance<State, Slots>> fmt::Debug
    for Machine<State, Slots, Arms>
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.state.name())
    }
}
