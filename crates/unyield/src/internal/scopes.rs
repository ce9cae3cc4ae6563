//! Guards that tie slots and `finally` blocks to ordinary Rust scopes.
//!
//! A guard stands where its local was declared. So rustc drops it at the right moment and in the
//! right order, on every way out of the scope, and the macro has no drops to place. The one exit
//! that must not count is a suspension, which calls [`Scopes::hold`] first.

use core::cell::Cell;
use core::mem;
use core::ops::{Deref, DerefMut};

use super::slot::{Clear, Flagged, Slot};

pub struct Scopes {
    held: Cell<bool>,
    /// The machine is resumed only to leave its scopes.
    pub dropping: bool,
}

impl Scopes {
    #[inline]
    pub(super) fn new(dropping: bool) -> Self {
        let held = Cell::new(false);
        Self { held, dropping }
    }

    /// Makes every guard do nothing: the machine will come back to these scopes.
    #[inline]
    pub fn hold(&self) {
        self.held.set(true);
    }

    #[inline]
    pub fn open<'a, T>(&'a self, slot: &'a mut Slot<T>) -> Open<'a, T> {
        self.reopen(slot)
    }

    /// The same, for a slot of any storage. Other code has to show rustc which.
    #[inline]
    pub fn reopen<'a, T, S: Clear>(&'a self, slot: &'a mut Slot<T, S>) -> Open<'a, T, S> {
        Open { scopes: self, slot }
    }

    /// The same, for a slot that has heirs.
    #[inline]
    pub fn open_estate<'a, T, Heirs>(
        &'a self,
        slot: &'a mut Slot<T, Flagged<T, Heirs>>,
    ) -> Open<'a, T, Flagged<T, Heirs>> {
        self.reopen(slot)
    }

    #[inline]
    pub fn inherit<'a, T, Heir>(
        &'a self,
        estate: &'a mut Slot<T, Flagged<T, Heir>>,
    ) -> SoleHeir<'a, T, Heir> {
        SoleHeir(self.reopen(estate))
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
pub struct Open<'a, T, S: Clear = Flagged<T>> {
    scopes: &'a Scopes,
    slot: &'a mut Slot<T, S>,
}

impl<T, S: Clear> Deref for Open<'_, T, S> {
    type Target = Slot<T, S>;

    #[inline]
    fn deref(&self) -> &Slot<T, S> {
        self.slot
    }
}

impl<T, S: Clear> DerefMut for Open<'_, T, S> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Slot<T, S> {
        self.slot
    }
}

impl<T, S: Clear> Drop for Open<'_, T, S> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.scopes.held.get() {
            self.slot.value.clear();
        }
    }
}

/// The guard of a loop's iterator that has the slot of its source to itself. The tag of that slot
/// serves as its drop flag, so each item costs one test and not two.
pub struct SoleHeir<'a, T, Heir>(Open<'a, T, Flagged<T, Heir>>);

impl<T, Heir> SoleHeir<'_, T, Heir> {
    #[inline]
    pub fn fill(&mut self, heir: Heir) -> &mut Heir {
        mem::forget(mem::replace(&mut self.0.value, Flagged::Left(heir)));
        self.get()
    }

    #[inline]
    pub fn get(&mut self) -> &mut Heir {
        self.0.heirs()
    }

    pub fn peek(&self) -> Option<&Heir> {
        match &self.0.value {
            Flagged::Left(heir) => Some(heir),
            _ => None,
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
