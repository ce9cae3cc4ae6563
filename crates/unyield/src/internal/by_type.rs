//! Choosing by type, in code that was written without knowing the type.
//!
//! Method lookup passes over an impl whose bounds do not hold, and goes on through `Deref`. So if
//! each of these types derefs to the next, and each has a method of one name, a call finds the
//! first whose bounds hold. Every choice here rests on a trait that proves it right.

use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::ops::Deref;

use super::proof::Type;
use super::scopes::{Guard, Scopes};
use super::slot::{IsScalar, Scalar, Slot};

/// Declares each type, and the one that is tried after it.
macro_rules! choices {
    ($($choice:ident => $next:ident,)*) => {$(
        pub struct $choice<T: ?Sized>(PhantomData<fn() -> *const T>);

        impl<T: ?Sized> Deref for $choice<T> {
            type Target = $next<T>;

            #[inline]
            fn deref(&self) -> &$next<T> {
                &$next(PhantomData)
            }
        }
    )*};
}

choices! {
    IfScalar => Otherwise,
    IfCopy => IfMutRef,
    IfMutRef => Otherwise,
    IfDrop => Otherwise,
}

pub struct Otherwise<T: ?Sized>(PhantomData<fn() -> *const T>);

/// For a local that is read after a `yield`. It is always saved, and a scalar needs no flag.
#[inline]
pub fn read_again<T>(_: &T) -> IfScalar<T> {
    IfScalar(PhantomData)
}

/// For a local that is in scope at a `yield`, and never read after one. It is saved, to be dropped
/// on time, unless it is `Copy` or a `&mut`. Those have no destructor, and may borrow another local.
#[inline]
pub fn unread<T>(_: &T) -> IfCopy<T> {
    IfCopy(PhantomData)
}

/// The same two, for a local whose own type rustc may not know yet. That must turn out to be `T`.
impl<T> Type<T> {
    #[inline]
    pub fn read_again(&self) -> IfScalar<T> {
        IfScalar(PhantomData)
    }

    #[inline]
    pub fn unread(&self) -> IfCopy<T> {
        IfCopy(PhantomData)
    }
}

/// For a value that a pattern matches by its fields: it cannot take a `Drop` type to pieces.
pub fn destructor<T>(_: &T) -> IfDrop<T> {
    IfDrop(PhantomData)
}

impl<T: IsScalar> IfScalar<T> {
    #[inline]
    pub fn slot(&self, argument: T) -> Scalar<T> {
        Scalar(argument)
    }

    #[inline]
    pub fn open<'a, U: IsScalar>(
        &self,
        scopes: &'a Scopes,
        slot: &'a mut Scalar<U>,
    ) -> Guard<'a, Scalar<U>> {
        scopes.guard(slot)
    }
}

impl<T: Copy> IfCopy<T> {
    #[inline]
    pub fn open<U>(&self, _: &Scopes, _: &mut ()) -> Unsaved<U> {
        let slot = ManuallyDrop::default();
        Unsaved { slot }
    }
}

impl<T: ?Sized> IfMutRef<&mut T> {
    #[inline]
    pub fn open<U>(&self, _: &Scopes, _: &mut ()) -> Unsaved<U> {
        let slot = ManuallyDrop::default();
        Unsaved { slot }
    }
}

#[expect(drop_bounds, reason = "the question is whether it has its own `drop`")]
impl<T: Drop> IfDrop<T> {
    /// Gives the type of what a pattern leaves of it.
    pub fn leaves(&self, _: &Type<T>) {}
}

impl<T> Otherwise<T> {
    #[inline]
    pub fn slot(&self, argument: T) -> Slot<T> {
        Slot::Full(argument)
    }

    #[inline]
    pub fn open<'a, U>(&self, scopes: &'a Scopes, slot: &'a mut Slot<U>) -> Guard<'a, Slot<U>> {
        scopes.guard(slot)
    }

    pub fn leaves(&self, _: &Type<()>) {}
}

/// A slot that lasts for one arm. It has no `Drop`, which would keep what it borrows borrowed.
pub struct Unsaved<T> {
    pub slot: ManuallyDrop<Slot<T>>,
}
