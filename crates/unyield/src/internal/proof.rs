//! What the proofs of a heapless machine call. They never run: only their types matter.

use core::marker::PhantomData;

use super::machine::never;

/// Stands for a type that only rustc knows, and carries it from one copy of the body to another.
pub struct Type<T>(PhantomData<fn() -> T>);

#[inline(always)]
pub fn unknown<T>() -> Type<T> {
    Type(PhantomData)
}

impl<T> Type<T> {
    pub fn is(&self, _: &T) {}

    /// The same, but it tells rustc nothing. Pass it `0`.
    pub fn turns_out<U>(&self, _: &U, _: impl SameAtLast<T, U>) {}

    /// Passes a value on. The tuple keeps rustc from coercing it to the type that is expected.
    #[inline(always)]
    pub fn of(&self, value: T) -> (T,) {
        (value,)
    }

    /// With `agrees`, passes on one branch of an `if` or the like, which must have this very type.
    /// In one call, rustc would coerce it to that.
    pub fn branch<U>(&self, _: U) -> Type<(T, U)> {
        unknown()
    }
}

impl<T, U> Type<(T, U)> {
    pub fn agrees(self) -> U
    where
        Type<T>: Branch<U>,
    {
        never()
    }
}

#[diagnostic::on_unimplemented(
    message = "a heapless generator cannot coerce this `{U}` to agree with the other branches or elements",
    label = "give the whole a `let` with a written type, or remove `#[heapless]` (or `+ Clone`)"
)]
pub trait Branch<U> {}

#[diagnostic::do_not_recommend]
impl<T> Branch<T> for Type<T> {}

/// rustc cannot choose between the two impls until it makes each undecided integer an `i32`.
#[diagnostic::on_unimplemented(
    message = "this local is a `{U}`, but a heapless generator would take it for a `{T}`",
    label = "write its type, or remove `#[heapless]` (or `+ Clone`)"
)]
pub trait SameAtLast<T, U> {}

impl<T> SameAtLast<T, T> for i32 {}
impl<T> SameAtLast<T, T> for u32 {}

/// Another value of the same type.
pub fn like<T>(_: &T) -> T {
    never()
}

/// A closure that only borrows what it captures can be called again.
pub fn only_borrows<R>(_: &impl Borrows<R>) {}

#[diagnostic::on_unimplemented(
    message = "this moves out of a local that a heapless generator saves",
    label = "to give up the whole local, put it in braces: `{{ x }}.method()`, `{{ x }}.field` or `match {{ x }}`",
    note = "removing `#[heapless]` (or `+ Clone`) also works. To lend a field that is a `&mut`, write `&mut *x.field`"
)]
pub trait Borrows<R> {}

#[diagnostic::do_not_recommend]
impl<R, Call: FnMut() -> R> Borrows<R> for Call {}

/// A name such as `u8` can be given to any type.
pub fn is_plain<T: Plain>() {}

#[diagnostic::on_unimplemented(
    message = "this type has the name of a primitive type, but it is not `Copy`",
    label = "call it by another name, or remove `#[heapless]` (or `+ Clone`)"
)]
pub trait Plain {}

#[diagnostic::do_not_recommend]
impl<T: Copy> Plain for T {}

/// What a name still holds if the local that it was taken for does not shadow it.
pub struct OtherVariable;

pub fn same_variable(_: &impl SameVariable) {}

#[diagnostic::on_unimplemented(
    message = "`generator!` cannot tell this from another variable of the same name",
    label = "the other one comes from a different macro: rename one of them"
)]
pub trait SameVariable {}

#[diagnostic::do_not_recommend]
impl SameVariable for () {}

/// The integers if `INTEGERS` is true, and the floating-point numbers if `FLOATS` is, or borrows of them.
pub trait Number<const INTEGERS: bool, const FLOATS: bool> {
    /// Always `()`. A bound that asks for another type can seem to hold only while rustc has yet to
    /// choose among the numbers.
    type Undecided;
}

macro_rules! numbers {
    ($integers:tt, $floats:tt: $($number:ty)*) => {$(
        impl<const EITHER: bool> Number<$integers, $floats> for $number {
            type Undecided = ();
        }
    )*};
    ($($reference:ty),*) => {$(
        impl<T: Number<I, F>, const I: bool, const F: bool> Number<I, F> for $reference {
            type Undecided = T::Undecided;
        }
    )*};
}
numbers!(true, EITHER: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
numbers!(EITHER, true: f32 f64);
numbers!(&T, &mut T);

#[diagnostic::on_unimplemented(
    message = "this number's type is not yet decided, and the meaning of the method depends on it",
    label = "write the type of the number, as in `2_i32`"
)]
pub trait Decided {}
