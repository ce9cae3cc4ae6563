//! The guard that runs a `finally` block, and the ways in which the default lowering lends a local.

use core::marker::PhantomData;

/// Runs a `finally` block when it is dropped. Until then it lends `Shared` to the `try` block.
pub struct Finally<Shared, Block: FnOnce(Shared) -> Finished>(Option<(Shared, Block)>);

/// What a `finally` block returns, so that a `return` hidden in a macro does not compile.
pub struct Finished;

#[inline]
pub fn finally<Shared, Block>(shared: Shared, block: Block) -> Finally<Shared, Block>
where
    Block: FnOnce(Shared) -> Finished,
{
    Finally(Some((shared, block)))
}

impl<Shared, Block: FnOnce(Shared) -> Finished> Finally<Shared, Block> {
    #[inline]
    pub fn shared(&mut self) -> &mut Shared {
        &mut self.0.as_mut().expect("only `drop` empties it").0
    }
}

impl<Shared, Block: FnOnce(Shared) -> Finished> Drop for Finally<Shared, Block> {
    #[inline]
    fn drop(&mut self) {
        if let Some((shared, block)) = self.0.take() {
            block(shared);
        }
    }
}

/// A local on loan from the guard. It is no reference and has a field of its own, so that a use
/// that the macro has missed does not compile, and nor does another variable taken for this one.
pub struct Lent<'a, T: ?Sized> {
    pub shared_with_finally: &'a mut T,
}

#[diagnostic::on_unimplemented(
    message = "this macro cannot name a `{Self}` that a `try` and its `finally` both use: \
        borrow it first, as in `let view = &x;`, and pass `view`"
)]
pub trait CopyForMacro: Copy {}

#[diagnostic::do_not_recommend]
impl<T: Copy> CopyForMacro for T {}

/// A macro must see a local under its own name and type, and the guard can lend only a reference.
#[inline]
pub fn copy_for_macro<T: CopyForMacro>(shared: &T) -> T {
    *shared
}

/// Has the borrow checker confirm that a borrow lasts until this is dropped.
#[derive(Default)]
pub struct Marker<'a>(PhantomData<fn(&'a ()) -> &'a ()>);

impl<'a> Marker<'a> {
    pub fn is_outlived_by(&self, _: impl Sized + 'a) {}
}

impl Drop for Marker<'_> {
    fn drop(&mut self) {}
}
