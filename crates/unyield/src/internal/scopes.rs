//! Guards that tie slots and `finally` blocks to ordinary Rust scopes.
//!
//! A guard stands where its local was declared. So rustc drops it at the right moment and in the
//! right order, on every way out of the scope, and the macro has no drops to place. The exits that
//! must not count are a `yield` and a jump between arms, which call `hold` first.

use core::cell::Cell;

use super::finally::{Finally, Finished, finally};
use super::slot::Clear;

#[derive(Default)]
pub struct Scopes {
    is_held: Cell<bool>,
}

impl Scopes {
    /// Makes every guard do nothing: the machine will come back to these scopes.
    #[inline(always)]
    pub(super) fn hold(&self) {
        self.is_held.set(true);
    }

    /// The guard of any kind of slot.
    #[inline]
    pub fn guard<'a, S: Clear>(&'a self, slot: &'a mut S) -> Guard<'a, S> {
        Guard { scopes: self, slot }
    }

    /// The guard of a `try`. `shared` borrows the locals that the `finally` block uses.
    #[inline]
    pub fn finally<Shared>(
        &self,
        shared: Shared,
        block: impl FnOnce(Shared),
    ) -> Finally<Shared, impl FnOnce(Shared) -> Finished> {
        finally(shared, |shared| {
            if !self.is_held.get() {
                block(shared);
            }
            Finished
        })
    }
}

/// Empties a slot when its scope ends.
pub struct Guard<'a, S: Clear> {
    scopes: &'a Scopes,
    pub slot: &'a mut S,
}

impl<S: Clear> Drop for Guard<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.scopes.is_held.get() {
            self.slot.clear();
        }
    }
}
