//! The iterator that a generator returns.
//!
//! It holds a `state`, which says where the body stopped and carries the small locals; `slots`,
//! where the other locals stay; and closures, which capture nothing and so take no room.
//! Closures are what let rustc infer the type of every saved local.

use core::iter::FusedIterator;
use core::mem;

use super::arms::{Advance, Enter, Exit};
use super::straight::Straight;

#[derive(Clone)]
pub struct Machine<State: Default, Slots, Arms: Advance<State, Slots>, Body> {
    pub(super) state: State,
    pub(super) slots: Slots,
    pub(super) arms: Arms,
    pub(super) body: Body,
}

impl<State: Default, Slots, Arms, Body> Iterator for Machine<State, Slots, Arms, Body>
where
    Arms: Advance<State, Slots>,
    Body: Straight<Arms::Item, State, Slots>,
{
    type Item = Arms::Item;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        macro_rules! run {
            ($entry:expr) => {
                match self
                    .arms
                    .run($entry, &mut self.state, &mut self.slots, false)
                {
                    Exit::Yield(item) => return Some(item),
                    Exit::Jump(join) => join,
                    Exit::Finish => return None,
                }
            };
        }
        // The state is `Done` until an arm saves another, and so it is after a panic too.
        let mut join = run!(Enter::Resume(mem::take(&mut self.state)));
        // LLVM turns "choose an arm, then match on the choice" into a plain jump, but not across
        // the head of a loop. Most calls need one jump, so that one comes before the loop.
        join = run!(Enter::Jump(join));
        loop {
            join = run!(Enter::Jump(join));
        }
    }

    /// `sum`, `for_each` and their kin take every item, so a fresh machine need never suspend.
    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, init: B, mut combine: F) -> B {
        let mut total = Some(init);
        let mut sink = |item| total = total.take().map(|total| combine(total, item));
        self.body.run(&mut self.state, &mut self.slots, &mut sink);

        let mut total = total.expect("the sink always puts the total back");
        for item in &mut self {
            total = combine(total, item);
        }
        total
    }
}

impl<State: Default, Slots, Arms: Advance<State, Slots>, Body> FusedIterator
    for Machine<State, Slots, Arms, Body>
where
    Self: Iterator,
{
}

impl<State: Default, Slots, Arms: Advance<State, Slots>, Body> Drop
    for Machine<State, Slots, Arms, Body>
{
    #[inline]
    fn drop(&mut self) {
        if Arms::RESUME_TO_DROP {
            let entry = Enter::Resume(mem::take(&mut self.state));
            self.arms.run(entry, &mut self.state, &mut self.slots, true);
        }
    }
}
