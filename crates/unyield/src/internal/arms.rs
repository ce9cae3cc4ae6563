//! The closure that holds the body, cut into arms.

use core::marker::PhantomData;

/// Which arm to run.
// With a tag of its own, and not one shared with `State`, the optimiser always knows which it is.
#[repr(u8)]
pub enum Enter<State, Join> {
    Resume(State),
    Jump(Join),
}

/// How an arm ends.
pub enum Exit<T, Join> {
    /// It has saved the state to resume in.
    Yield(T),
    Jump(Join),
    Finish,
}

pub trait Advance<State, Slots> {
    type Item;
    type Join;
    /// Whether dropping a machine's fields would not do all that leaving its scopes does.
    const RESUME_TO_DROP: bool;

    /// Runs one arm. If it is `dropping`, the arm only leaves its scopes.
    fn run(
        &mut self,
        entry: Enter<State, Self::Join>,
        saved: &mut State,
        slots: &mut Slots,
        dropping: bool,
    ) -> Exit<Self::Item, Self::Join>;
}

pub struct Arms<T, Join, F, const RESUME_TO_DROP: bool>(
    pub(super) F,
    pub(super) PhantomData<fn() -> (T, Join)>,
);

impl<T, State, Join, Slots, F, const RESUME_TO_DROP: bool> Advance<State, Slots>
    for Arms<T, Join, F, RESUME_TO_DROP>
where
    F: FnMut(Enter<State, Join>, &mut State, &mut Slots, bool) -> Exit<T, Join>,
{
    type Item = T;
    type Join = Join;
    const RESUME_TO_DROP: bool = RESUME_TO_DROP;

    #[inline(always)]
    fn run(
        &mut self,
        entry: Enter<State, Join>,
        saved: &mut State,
        slots: &mut Slots,
        dropping: bool,
    ) -> Exit<T, Join> {
        (self.0)(entry, saved, slots, dropping)
    }
}

// A derive would ask for `T: Clone`.
impl<T, Join, F: Clone, const RESUME_TO_DROP: bool> Clone for Arms<T, Join, F, RESUME_TO_DROP> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}
