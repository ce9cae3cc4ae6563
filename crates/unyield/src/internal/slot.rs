//! Where a saved local stays, from its `let` to the end of its scope.

use core::convert::Infallible;
use core::mem;

use super::machine::never;
use super::proof::Number;

/// What the end of a scope does to a slot. The default is an empty one.
pub trait Clear: Default {
    #[inline]
    fn clear(&mut self) {}
}

/// Room for one local. Its tag is the local's drop flag.
#[derive(Clone, Default)]
pub enum Slot<T, U = Infallible> {
    #[default]
    Empty,
    Full(T),
    /// A parameter has been moved, and this local, which was made from it, has its room.
    Reused(U),
}

impl<T, U> Clear for Slot<T, U> {
    #[inline]
    fn clear(&mut self) {
        *self = Self::Empty;
    }
}

impl<T, U> Slot<T, U> {
    /// The slot must be empty: what it holds is not dropped.
    #[inline]
    pub fn fill(&mut self, value: T) -> &mut T {
        mem::forget(mem::replace(self, Self::Full(value)));
        self.get()
    }

    #[inline]
    pub fn set(&mut self, value: T) -> &mut T {
        *self = Self::Full(value);
        self.get()
    }

    #[inline]
    pub fn get(&mut self) -> &mut T {
        let Self::Full(value) = self else { never() };
        value
    }

    #[inline]
    pub fn take(&mut self) -> T {
        let slot = mem::take(self);
        let Self::Full(value) = slot else { never() };
        value
    }

    #[inline]
    pub fn reuse(&mut self, value: U) -> &mut U {
        mem::forget(mem::replace(self, Self::Reused(value)));
        self.get_reused()
    }

    #[inline]
    pub fn get_reused(&mut self) -> &mut U {
        let Self::Reused(value) = self else { never() };
        value
    }
}

/// Room for a number or the like. It has no destructor, so no use has to test a flag.
#[derive(Clone)]
pub struct Scalar<T>(pub(super) T);

/// With a standard trait for a bound, a `where` clause could decide a type too soon.
pub trait IsScalar: Copy + Default {}

impl<T: Number> IsScalar for T {}
impl IsScalar for &str {}
impl<T> IsScalar for &[T] {}

impl<T: IsScalar> Default for Scalar<T> {
    #[inline]
    fn default() -> Self {
        Self(T::default())
    }
}

impl<T: IsScalar> Clear for Scalar<T> {}

impl<T: IsScalar> Scalar<T> {
    #[inline]
    pub fn fill(&mut self, value: T) -> &mut T {
        self.set(value)
    }

    #[inline]
    pub fn set(&mut self, value: T) -> &mut T {
        self.0 = value;
        &mut self.0
    }

    #[inline]
    pub fn get(&mut self) -> &mut T {
        &mut self.0
    }

    #[inline]
    pub fn take(&mut self) -> T {
        self.0
    }
}

/// The room of a local that turns out to need none.
impl Clear for () {}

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
    match shared {
        Shared::First(slots) => slots,
        Shared::Second(_) => never(),
    }
}

#[inline]
pub fn second<A, B: Default>(shared: &mut Shared<A, B>) -> &mut B {
    if let Shared::First(_) = shared {
        *shared = Shared::Second(B::default());
    }
    match shared {
        Shared::Second(slots) => slots,
        Shared::First(_) => never(),
    }
}
