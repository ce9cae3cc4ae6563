//! Guards that tie slots and `finally` blocks to ordinary Rust scopes.
//!
//! A guard stands where its local was declared. So rustc drops it at the right moment and in the
//! right order, on every way out of the scope, and the macro has no drops to place. The one exit
//! that must not count is a suspension, which calls [`Scopes::hold`] first.

use core::cell::Cell;
use core::ops::{Deref, DerefMut};

use super::slot::Slot;

#[derive(Default)]
pub struct Scopes {
    held: Cell<bool>,
}

impl Scopes {
    /// Makes every guard do nothing: the machine will come back to these scopes.
    #[inline]
    pub fn hold(&self) {
        self.held.set(true);
    }

    #[inline]
    pub fn open<'a, T>(&'a self, slot: &'a mut Slot<T>) -> Open<'a, T> {
        Open { scopes: self, slot }
    }

    #[inline]
    pub fn finally<L, F: FnMut(&mut L)>(&self, locals: L, block: F) -> Finally<'_, L, F> {
        Finally {
            scopes: self,
            locals,
            block,
        }
    }
}

/// Empties a slot when its scope ends.
pub struct Open<'a, T> {
    scopes: &'a Scopes,
    slot: &'a mut Slot<T>,
}

impl<T> Deref for Open<'_, T> {
    type Target = Slot<T>;

    #[inline]
    fn deref(&self) -> &Slot<T> {
        self.slot
    }
}

impl<T> DerefMut for Open<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Slot<T> {
        self.slot
    }
}

impl<T> Drop for Open<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.scopes.held.get() {
            self.slot.clear();
        }
    }
}

/// Runs a `finally` block when its `try` ends.
pub struct Finally<'a, L, F: FnMut(&mut L)> {
    scopes: &'a Scopes,
    /// Borrows of the locals that the block uses. The `try` borrows them from here in turn.
    pub locals: L,
    block: F,
}

impl<L, F: FnMut(&mut L)> Drop for Finally<'_, L, F> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.scopes.held.get() {
            (self.block)(&mut self.locals);
        }
    }
}
