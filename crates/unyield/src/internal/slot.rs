//! Where a saved local stays, from its `let` to the end of its scope.

use core::mem::needs_drop;
use core::ops::{Deref, DerefMut};

/// Room for one local, and its drop flag.
#[derive(Clone)]
pub struct Slot<T> {
    /// If the slot itself were `Deref`, its methods could not be called before `T` is inferred.
    pub value: Value<T>,
}

impl<T> Default for Slot<T> {
    #[inline]
    fn default() -> Self {
        Self { value: Value(None) }
    }
}

impl<T> Slot<T> {
    #[inline]
    pub fn full(value: T) -> Self {
        let value = Value(Some(value));
        Self { value }
    }

    #[inline]
    pub fn fill(&mut self, value: T) -> &mut T {
        self.value.0.insert(value)
    }

    #[inline]
    pub fn get(&mut self) -> &mut T {
        &mut self.value
    }

    #[inline]
    pub fn take(&mut self) -> T {
        self.value.0.take().unwrap_or_else(|| empty())
    }

    /// The value, if there is one with a destructor to run. The book's steppers show it.
    pub fn awaiting_drop(&self) -> Option<&T> {
        self.value.0.as_ref().filter(|_| needs_drop::<T>())
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.value.0 = None;
    }
}

#[derive(Clone)]
pub struct Value<T>(Option<T>);

impl<T> Deref for Value<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_ref().unwrap_or_else(|| empty())
    }
}

impl<T> DerefMut for Value<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().unwrap_or_else(|| empty())
    }
}

/// `extern "C"` cannot unwind, so a machine needs no clean-up code around each use of a slot.
#[cold]
extern "C" fn empty() -> ! {
    unreachable!("a bug in `generator!`: it used a local that it had not saved")
}

/// The slots of two scopes that are never open together, in the room of one.
#[derive(Clone)]
pub enum Shared<A, B> {
    First(A),
    Second(B),
}

impl<A: Default, B> Default for Shared<A, B> {
    #[inline]
    fn default() -> Self {
        Self::First(A::default())
    }
}

#[inline]
pub fn first<A: Default, B>(shared: &mut Shared<A, B>) -> &mut A {
    if let Shared::Second(_) = shared {
        *shared = Shared::First(A::default());
    }
    let Shared::First(slots) = shared else {
        empty()
    };
    slots
}

#[inline]
pub fn second<A, B: Default>(shared: &mut Shared<A, B>) -> &mut B {
    if let Shared::First(_) = shared {
        *shared = Shared::Second(B::default());
    }
    let Shared::Second(slots) = shared else {
        empty()
    };
    slots
}
