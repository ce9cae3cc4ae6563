//! The closure that holds the body, cut into arms.

use core::marker::PhantomData;

use super::failure::{Outcome, Success};
use super::scopes::Scopes;

/// Which arm to run.
// With a tag of its own, and not one shared with `State`, the optimiser always knows which it is.
#[repr(u8)]
pub enum Enter<'a, T, State, Join> {
    Resume(State),
    Jump(Join),
    /// Run the whole body without suspending, and give each item to this.
    Fold(&'a mut dyn FnMut(T)),
}

/// How an arm ends. It is not returned, so that the body's own `return` keeps its meaning.
pub enum Exit<T, Join> {
    Finish,
    Yield(T),
    Jump(Join),
    /// It has saved the state at the head of a loop, which is to be resumed at once.
    Again,
}

impl<T, Join> Exit<T, Join> {
    #[inline(always)]
    pub fn give<R: Success>(&mut self, item: T) -> R {
        *self = Self::Yield(item);
        R::success()
    }

    #[inline(always)]
    pub fn jump<R: Success>(&mut self, join: Join) -> R {
        *self = Self::Jump(join);
        R::success()
    }

    #[inline(always)]
    pub fn again<R: Success>(&mut self) -> R {
        *self = Self::Again;
        R::success()
    }
}

pub trait Advance<State, Slots> {
    type Item;
    type Join;
    /// Whether dropping a machine's fields would not do all that leaving its scopes does.
    const RESUME_TO_DROP: bool;

    /// Takes the state, and leaves `Done`.
    fn take(&self, saved: &mut State) -> State;

    /// Runs one arm. If it is `dropping`, the arm only leaves its scopes.
    fn run(
        &mut self,
        entry: Enter<'_, Self::Item, State, Self::Join>,
        saved: &mut State,
        slots: &mut Slots,
        dropping: bool,
    ) -> Exit<Self::Item, Self::Join>;
}

pub struct Arms<T, Join, F, Take, const RESUME_TO_DROP: bool>(
    pub(super) F,
    pub(super) Take,
    pub(super) PhantomData<fn() -> (T, Join)>,
);

impl<T, R, State, Join, Slots, F, Take, const RESUME_TO_DROP: bool> Advance<State, Slots>
    for Arms<T, Join, F, Take, RESUME_TO_DROP>
where
    F: for<'a> FnMut(
        Enter<'_, T, State, Join>,
        &mut State,
        &'a mut Slots,
        &'a Scopes,
        &mut Exit<T, Join>,
    ) -> R,
    Take: Fn(&mut State) -> State,
    R: Outcome<T>,
{
    type Item = T;
    type Join = Join;
    const RESUME_TO_DROP: bool = RESUME_TO_DROP;

    #[inline(always)]
    fn take(&self, saved: &mut State) -> State {
        (self.1)(saved)
    }

    #[inline(always)]
    fn run(
        &mut self,
        entry: Enter<'_, T, State, Join>,
        saved: &mut State,
        slots: &mut Slots,
        dropping: bool,
    ) -> Exit<T, Join> {
        let mut exit = Exit::Finish;
        let outcome = (self.0)(entry, saved, slots, &Scopes::new(dropping), &mut exit);
        match outcome.last_item() {
            Some(failure) => Exit::Yield(failure),
            None => exit,
        }
    }
}

// A derive would ask for `T: Clone`.
impl<T, Join, F: Clone, Take: Copy, const RESUME_TO_DROP: bool> Clone
    for Arms<T, Join, F, Take, RESUME_TO_DROP>
{
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1, PhantomData)
    }
}
