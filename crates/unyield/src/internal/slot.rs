//! Where a saved local stays, from its `let` to the end of its scope.

use core::convert::Infallible;
use core::marker::PhantomData;
use core::mem;
use core::ops::{Deref, DerefMut};

/// Room for one local, and its drop flag.
#[derive(Clone)]
pub struct Slot<T, S = Flagged<T>> {
    /// If the slot itself were `Deref`, its methods could not be called before `T` is inferred.
    pub value: S,
    local: PhantomData<fn() -> T>,
}

/// How a slot holds its value. The default is empty.
pub trait Storage<T>: Default + DerefMut<Target = T> {
    fn full(value: T) -> Self;
    fn take(&mut self) -> T;
    fn peek(&self) -> Option<&T>;
}

/// What the end of a scope does to a slot's storage. A guard calls it before `T` is inferred.
pub trait Clear: Default {
    #[inline]
    fn clear(&mut self) {
        *self = Self::default();
    }
}

impl<T, S: Default> Default for Slot<T, S> {
    #[inline]
    fn default() -> Self {
        let (value, local) = (S::default(), PhantomData);
        Self { value, local }
    }
}

impl<T, S: Storage<T>> Slot<T, S> {
    #[inline]
    pub fn full(value: T) -> Self {
        let (value, local) = (S::full(value), PhantomData);
        Self { value, local }
    }

    /// The slot must be empty: what it holds is not dropped.
    #[inline]
    pub fn fill(&mut self, value: T) -> &mut T {
        mem::forget(mem::replace(&mut self.value, S::full(value)));
        &mut self.value
    }

    #[inline]
    pub fn get(&mut self) -> &mut T {
        &mut self.value
    }

    #[inline]
    pub fn take(&mut self) -> T {
        self.value.take()
    }

    pub fn peek(&self) -> Option<&T> {
        self.value.peek()
    }
}

/// The slot of a parameter, before the machine starts.
#[inline]
pub fn argument<T, Heirs>(value: T) -> Slot<T, Flagged<T, Heirs>> {
    Slot::full(value)
}

/// An `Option`, whose room goes to the locals that are made from its value once that is moved.
#[derive(Clone)]
pub enum Flagged<T, Heirs = Infallible> {
    Empty,
    Full(T),
    Left(Heirs),
}

impl<T, Heirs> Default for Flagged<T, Heirs> {
    #[inline]
    fn default() -> Self {
        Self::Empty
    }
}

impl<T, Heirs> Clear for Flagged<T, Heirs> {}

impl<T, Heirs> Storage<T> for Flagged<T, Heirs> {
    #[inline]
    fn full(value: T) -> Self {
        Self::Full(value)
    }

    #[inline]
    fn take(&mut self) -> T {
        match mem::take(self) {
            Self::Full(value) => value,
            _ => never(),
        }
    }

    fn peek(&self) -> Option<&T> {
        match self {
            Self::Full(value) => Some(value),
            _ => None,
        }
    }
}

impl<T, Heirs> Deref for Flagged<T, Heirs> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        let Self::Full(value) = self else { never() };
        value
    }
}

impl<T, Heirs> DerefMut for Flagged<T, Heirs> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        let Self::Full(value) = self else { never() };
        value
    }
}

impl<T, Heirs> Slot<T, Flagged<T, Heirs>> {
    /// Gives the room of the moved value to its heirs.
    #[inline]
    pub fn bequeath(&mut self) -> &mut Heirs
    where
        Heirs: Default,
    {
        self.value = Flagged::Left(Heirs::default());
        self.heirs()
    }

    #[inline]
    pub fn heirs(&mut self) -> &mut Heirs {
        let Flagged::Left(heirs) = &mut self.value else {
            never()
        };
        heirs
    }
}

/// A number or the like. It has no destructor, so it needs no flag, and no use has to test one.
#[derive(Clone, Default)]
pub struct Bare<T>(T);

impl<T: Default> Clear for Bare<T> {
    #[inline]
    fn clear(&mut self) {}
}

impl<T: Copy + Default> Storage<T> for Bare<T> {
    #[inline]
    fn full(value: T) -> Self {
        Self(value)
    }

    #[inline]
    fn take(&mut self) -> T {
        self.0
    }

    fn peek(&self) -> Option<&T> {
        Some(&self.0)
    }
}

impl<T> Deref for Bare<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Bare<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[inline(always)]
pub fn never() -> ! {
    /// `extern "C"` cannot unwind, so a machine needs no clean-up code around each use of a slot.
    #[cold]
    extern "C" fn abort() -> ! {
        unreachable!("a bug in `generator!`: the machine is where it cannot be")
    }
    abort()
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
        never()
    };
    slots
}

#[inline]
pub fn second<A, B: Default>(shared: &mut Shared<A, B>) -> &mut B {
    if let Shared::First(_) = shared {
        *shared = Shared::Second(B::default());
    }
    let Shared::Second(slots) = shared else {
        never()
    };
    slots
}
