//! A machine with no loop can be resumed only so many times.
//!
//! The optimiser cannot see that from its states, but it can see a counter. Given one, it unrolls
//! the caller's loop, and each copy then knows its state.

use core::fmt;
use core::iter::FusedIterator;

#[derive(Clone)]
pub struct Bounded<M> {
    /// The machine has finished after so many calls of `next`.
    pub calls: u8,
    pub machine: M,
}

impl<M: Iterator> Iterator for Bounded<M> {
    type Item = M::Item;

    #[inline]
    fn next(&mut self) -> Option<M::Item> {
        // Wrapping round does no harm, as the machine has finished by then.
        let is_over;
        (self.calls, is_over) = self.calls.overflowing_sub(1);
        if is_over { None } else { self.machine.next() }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.machine.size_hint()
    }

    #[inline]
    fn fold<B, F: FnMut(B, M::Item) -> B>(self, init: B, combine: F) -> B {
        self.machine.fold(init, combine)
    }
}

impl<M: FusedIterator> FusedIterator for Bounded<M> {}

impl<M: fmt::Debug> fmt::Debug for Bounded<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.machine.fmt(formatter)
    }
}
