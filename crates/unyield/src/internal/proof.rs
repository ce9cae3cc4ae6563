//! What the proofs of a heapless machine call. They never run: only their types matter.

use core::marker::PhantomData;

use super::machine::never;

/// Stands for a type that only rustc knows, and carries it from one copy of the body to another.
pub struct Type<T>(PhantomData<fn(T) -> T>);

#[inline(always)]
pub fn unknown<T>() -> Type<T> {
    Type(PhantomData)
}

impl<T> Type<T> {
    pub fn is(&self, _: &mut T) {}

    /// The same type, but rustc learns that only after it has read the whole function. Pass it `0`.
    #[inline(always)]
    pub fn at_last<U>(&self, _: impl SameAtLast<T, U>) -> Type<U> {
        unknown()
    }

    /// Passes a value on, and passes back the type that rustc expects of it. If the value has another,
    /// rustc shows this line.
    #[inline(always)]
    pub fn of(&self, give_this_a_let_or_remove_heapless: T) -> T {
        give_this_a_let_or_remove_heapless
    }
}

/// rustc cannot choose between the two impls until it makes each undecided integer an `i32`.
#[diagnostic::on_unimplemented(
    message = "this local is a `{U}`, but a heapless generator would take it for a `{T}`",
    label = "write its type, or remove `#[heapless]` (or `+ Clone`)"
)]
pub trait SameAtLast<T, U> {}

impl<T> SameAtLast<T, T> for i32 {}
impl<T> SameAtLast<T, T> for u32 {}

/// With this pattern, it compiles only if rustc has already decided every part of `T`.
///
/// ```compile_fail,E0308
/// # use unyield::internal::{race, rival};
/// let local = Some(1);
/// let ((_, u, _, _, v, _) | ([], _, u, [], _, v)) = race(&local, rival());
/// ```
///
/// The second `u` makes `U` the rival. If `T` is undecided, the `[]` after it has rustc solve what
/// bounds it can, so `V` becomes the rival's choice. If not, the second `v` gets there first.
pub fn race<T, R, U: Race<V>, V>(_: &T, _: R) -> ([T; 0], U, R, [T; 0], V, OrRemoveHeapless) {
    never()
}

pub fn rival() -> impl Race<WriteTheTypeOfThisLocal> {}

pub trait Race<V> {}

impl Race<WriteTheTypeOfThisLocal> for () {}
impl<T> Race<OrRemoveHeapless> for T {}

/// rustc's error shows these two names.
pub struct WriteTheTypeOfThisLocal;
pub struct OrRemoveHeapless;

/// Another value of the same type.
pub fn like<T>(_: &T) -> T {
    never()
}

/// A closure that only borrows what it captures can be called again.
pub fn only_borrows<R>(_: &impl Borrows<R>) {}

#[diagnostic::on_unimplemented(
    message = "this moves out of a local that a heapless generator saves",
    label = "to give up the whole local, put it in braces: `{{ x }}.method()`, `{{ x }}.field` or `match {{ x }}`",
    note = "removing `#[heapless]` (or `+ Clone`) also works. A move must come before any branch or `?` in its statement, and outside any `finally`. To lend a field that is a `&mut`, write `&mut *x.field`"
)]
pub trait Borrows<R> {}

#[diagnostic::do_not_recommend]
impl<R, Call: FnMut() -> R> Borrows<R> for Call {}

/// For the result of `-` or `!`, and for a name such as `u8`, which can be given to any type.
pub fn number<T: Number>(value: T) -> T {
    value
}

#[diagnostic::on_unimplemented(
    message = "a heapless generator takes this for a number or a `bool`, and it is a `{Self}`",
    label = "give an operand a `let` or a type another name, or remove `#[heapless]` (or `+ Clone`)"
)]
pub trait Number: Copy + Default {}

macro_rules! numbers {
    ($($ty:ty)*) => { $(#[diagnostic::do_not_recommend] impl Number for $ty {})* };
}

numbers!(bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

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
