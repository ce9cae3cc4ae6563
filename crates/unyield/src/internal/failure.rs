//! `?`, since the standard `Try` trait is not stable, and the other ways in which a body ends.

use core::convert::Infallible;

#[inline]
#[track_caller]
pub fn failure_item<Item: FromFailure<F>, F>(failure: F) -> Item {
    Item::from_failure(failure)
}

#[diagnostic::on_unimplemented(
    message = "in a generator, `?` works on a `Result` or an `Option`, and not on `{Self}`"
)]
pub trait Fallible {
    type Success;
    type Failure;
    fn split(self) -> Result<Self::Success, Self::Failure>;
}

#[diagnostic::do_not_recommend]
impl<T, E> Fallible for Result<T, E> {
    type Success = T;
    type Failure = Result<Infallible, E>;

    #[inline]
    fn split(self) -> Result<T, Self::Failure> {
        self.map_err(Err)
    }
}

#[diagnostic::do_not_recommend]
impl<T> Fallible for Option<T> {
    type Success = T;
    type Failure = Option<Infallible>;

    #[inline]
    fn split(self) -> Result<T, Self::Failure> {
        self.ok_or(None)
    }
}

#[diagnostic::on_unimplemented(
    message = "`?` cannot yield this failure as a `{Self}`",
    label = "`?` yields the failure, and then ends the sequence",
    note = "use `?` on a `Result` if the item is a `Result`, and on an `Option` if it is an `Option`"
)]
pub trait FromFailure<Failure> {
    fn from_failure(failure: Failure) -> Self;
}

impl<T, E, F: From<E>> FromFailure<Result<Infallible, E>> for Result<T, F> {
    #[inline]
    #[track_caller]
    fn from_failure(Err(error): Result<Infallible, E>) -> Self {
        Err(F::from(error))
    }
}

#[diagnostic::do_not_recommend]
impl<T> FromFailure<Option<Infallible>> for Option<T> {
    #[inline]
    fn from_failure(_: Option<Infallible>) -> Self {
        None
    }
}

/// What the body of a generator returns: `()`, or for a `#[fallible]` one, its failure.
pub trait Outcome<Item> {
    fn last_item(self) -> Option<Item>;
}

impl<Item> Outcome<Item> for () {
    #[inline]
    fn last_item(self) -> Option<Item> {
        None
    }
}

impl<T, E> Outcome<Result<T, E>> for Result<(), E> {
    #[inline]
    fn last_item(self) -> Option<Result<T, E>> {
        self.err().map(Err)
    }
}

impl<T> Outcome<Option<T>> for Option<()> {
    #[inline]
    fn last_item(self) -> Option<Option<T>> {
        self.is_none().then_some(None)
    }
}

/// An item that can report the failure of a `#[fallible]` body.
#[diagnostic::on_unimplemented(
    message = "a `#[fallible]` generator yields a `Result` or an `Option`, and not `{Self}`",
    label = "write `Item = Result<{Self}, E>`, or remove `#[fallible]`"
)]
pub trait Fails: Sized {
    type Outcome: Outcome<Self>;
    /// What the body returns if nothing has failed.
    const SUCCESS: Self::Outcome;
}

#[diagnostic::do_not_recommend]
impl<T, E> Fails for Result<T, E> {
    type Outcome = Result<(), E>;
    const SUCCESS: Self::Outcome = Ok(());
}

#[diagnostic::do_not_recommend]
impl<T> Fails for Option<T> {
    type Outcome = Option<()>;
    const SUCCESS: Self::Outcome = Some(());
}

/// The value of a body's last expression, or of a `return`: an `Outcome`, or nothing.
#[diagnostic::on_unimplemented(
    message = "a generator returns no value, and this is a `{Self}`",
    label = "to make it an item, `yield` it",
    note = "to end with an error, the function needs `#[fallible]`, and an item with that error type"
)]
pub trait Tail<Outcome>: Sized {
    #[inline]
    fn or(self, success: Outcome) -> Outcome {
        success
    }
}

#[diagnostic::do_not_recommend]
impl<Outcome> Tail<Outcome> for () {}

/// For a body that never reaches its end.
#[diagnostic::do_not_recommend]
impl<Outcome> Tail<Outcome> for Never {}

#[diagnostic::do_not_recommend]
impl<E> Tail<Self> for Result<(), E> {
    #[inline]
    fn or(self, _: Self) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl Tail<Self> for Option<()> {
    #[inline]
    fn or(self, _: Self) -> Self {
        self
    }
}

/// Takes what a body that is not `#[fallible]` returns.
pub fn no_value(_: impl Tail<()>) {}

/// `!`, which stable Rust names only as a return type.
type Never = <fn() -> ! as Function>::Output;

pub trait Function {
    type Output;
}

impl<T> Function for fn() -> T {
    type Output = T;
}

/// Finds the item of a return type that does not show it, such as an alias.
#[diagnostic::on_unimplemented(
    message = "a generator returns an iterator, and `{Self}` is not one",
    label = "write `impl Iterator<Item = T>` or `Box<dyn Iterator<Item = T>>`"
)]
pub trait BoxedIterator {
    type Item;
}

#[diagnostic::do_not_recommend]
impl<Items: Iterator> BoxedIterator for Items {
    type Item = Items::Item;
}
