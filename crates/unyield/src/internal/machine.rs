//! The iterator that a generator returns.
//!
//! It holds a `state`, which says where the body stopped and carries the small locals; `slots`,
//! where the other locals stay; and closures, which capture nothing and so take no room.
//! Closures are what let rustc infer the type of every saved local.

use core::iter::FusedIterator;
use core::marker::PhantomData;

/// Begins a machine whose items are `T`.
#[inline]
pub fn start<T, State, Slots>(state: State, slots: Slots) -> Builder<T, State, Slots, ()> {
    Builder {
        state,
        slots,
        straight: (),
        item: PhantomData,
    }
}

pub struct Builder<T, State, Slots, Straight> {
    state: State,
    slots: Slots,
    straight: Straight,
    item: PhantomData<T>,
}

impl<T, State, Slots, Straight> Builder<T, State, Slots, Straight> {
    /// Adds the body as it was written, with a call of the sink for each `yield`.
    /// It must do nothing if the machine has already started.
    #[inline]
    pub fn straight<F>(self, body: F) -> Builder<T, State, Slots, Body<F>>
    where
        F: FnMut(&mut State, &mut Slots, &mut dyn FnMut(T)),
    {
        Builder {
            state: self.state,
            slots: self.slots,
            straight: Body(body),
            item: PhantomData,
        }
    }

    /// Has rustc check such a body, which will never run.
    #[inline]
    pub fn checked(self, _: impl FnMut(&mut State, &mut Slots, &mut dyn FnMut(T))) -> Self {
        self
    }

    #[inline]
    pub fn machine<Step>(self, step: Step) -> Machine<State, Slots, Step, Straight>
    where
        Step: FnMut(&mut State, &mut Slots) -> Option<T>,
    {
        Machine {
            state: self.state,
            slots: self.slots,
            step,
            straight: self.straight,
        }
    }

    /// The last argument of `step` is true when the machine is being dropped.
    #[inline]
    pub fn machine_with_finally<Step>(self, step: Step) -> WithFinally<T, State, Slots, Step>
    where
        Step: FnMut(&mut State, &mut Slots, bool) -> Option<T>,
    {
        WithFinally {
            state: self.state,
            slots: self.slots,
            step,
        }
    }
}

/// A way to run a whole generator without suspending, or `()` if there is none.
pub trait RunStraight<T, State, Slots> {
    fn run(&mut self, _: &mut State, _: &mut Slots, _: &mut dyn FnMut(T)) {}
}

impl<T, State, Slots> RunStraight<T, State, Slots> for () {}

#[derive(Clone)]
pub struct Body<F>(F);

impl<T, State, Slots, F> RunStraight<T, State, Slots> for Body<F>
where
    F: FnMut(&mut State, &mut Slots, &mut dyn FnMut(T)),
{
    // Inlined into `fold`, the sink is a known function and no longer a `dyn` call.
    #[inline(always)]
    fn run(&mut self, state: &mut State, slots: &mut Slots, sink: &mut dyn FnMut(T)) {
        (self.0)(state, slots, sink);
    }
}

#[derive(Clone)]
pub struct Machine<State, Slots, Step, Straight> {
    state: State,
    slots: Slots,
    step: Step,
    straight: Straight,
}

impl<T, State, Slots, Step, Straight> Iterator for Machine<State, Slots, Step, Straight>
where
    Step: FnMut(&mut State, &mut Slots) -> Option<T>,
    Straight: RunStraight<T, State, Slots>,
{
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        (self.step)(&mut self.state, &mut self.slots)
    }

    /// `sum`, `for_each` and their kin take every item, so a fresh machine need never suspend.
    #[inline]
    fn fold<B, F: FnMut(B, T) -> B>(mut self, init: B, mut combine: F) -> B {
        let mut total = Some(init);
        let mut sink = |item| total = total.take().map(|total| combine(total, item));
        self.straight
            .run(&mut self.state, &mut self.slots, &mut sink);

        let mut total = total.expect("the sink always puts the total back");
        for item in &mut self {
            total = combine(total, item);
        }
        total
    }
}

impl<State, Slots, Step, Straight> FusedIterator for Machine<State, Slots, Step, Straight> where
    Self: Iterator
{
}

/// A machine that must be resumed once more when it is dropped, to run its `finally` blocks.
pub struct WithFinally<T, State, Slots, Step: FnMut(&mut State, &mut Slots, bool) -> Option<T>> {
    state: State,
    slots: Slots,
    step: Step,
}

impl<T, State, Slots, Step> Iterator for WithFinally<T, State, Slots, Step>
where
    Step: FnMut(&mut State, &mut Slots, bool) -> Option<T>,
{
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        (self.step)(&mut self.state, &mut self.slots, false)
    }
}

impl<T, State, Slots, Step> FusedIterator for WithFinally<T, State, Slots, Step> where
    Step: FnMut(&mut State, &mut Slots, bool) -> Option<T>
{
}

impl<T, State, Slots, Step> Drop for WithFinally<T, State, Slots, Step>
where
    Step: FnMut(&mut State, &mut Slots, bool) -> Option<T>,
{
    fn drop(&mut self) {
        (self.step)(&mut self.state, &mut self.slots, true);
    }
}

// A derive would ask for `T: Clone`.
impl<T, State: Clone, Slots: Clone, Step> Clone for WithFinally<T, State, Slots, Step>
where
    Step: Clone + FnMut(&mut State, &mut Slots, bool) -> Option<T>,
{
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            slots: self.slots.clone(),
            step: self.step.clone(),
        }
    }
}
