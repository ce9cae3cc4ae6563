//! The iterator that a heapless generator returns.
//!
//! It holds a `state`, which says where the body stopped and carries the plain locals; `slots`,
//! where the other locals stay; and `arms`, a closure that runs the body from a state. It is a
//! closure so that rustc can infer the type of every saved local.

use core::cell::Cell;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::{fmt, mem};

use super::fold::through_sink;
use super::scopes::Scopes;
use super::step::{Cause, Exit, Step};

/// The state to start from, the slots, the maker of scope guards, and the way out.
pub trait Arms<T, State, Slots>:
    for<'a> Fn(State, &'a mut Slots, &'a Scopes, &Exit<'a, T, State>) -> Step<T, State>
{
}

impl<T, State, Slots, F> Arms<T, State, Slots> for F where
    F: for<'a> Fn(State, &'a mut Slots, &'a Scopes, &Exit<'a, T, State>) -> Step<T, State>
{
}

/// The default of `State` is `Done`.
pub struct Machine<T, State: Default, Slots, A: Arms<T, State, Slots>, S, const CLEANS_UP: bool> {
    state: State,
    slots: Slots,
    arms: A,
    /// The body with a call for each `yield`. If the machine has started, it hands the state back.
    straight: S,
    item: PhantomData<fn() -> T>,
}

/// Whether a dropped machine has a `finally` to run, or several locals to drop in order.
pub struct CleansUp<const CLEANS_UP: bool>;

#[inline]
pub fn machine<T, State: Default, Slots, A: Arms<T, State, Slots>, S, const CLEANS_UP: bool>(
    state: State,
    slots: Slots,
    arms: A,
    straight: S,
    _: CleansUp<CLEANS_UP>,
) -> Machine<T, State, Slots, A, S, CLEANS_UP>
where
    S: Fn(State, &mut Slots, &mut dyn FnMut(T)) -> Step<T, State>,
{
    Machine {
        state,
        slots,
        arms,
        straight,
        item: PhantomData,
    }
}

/// In place of a straight copy: `fold` then pulls each item.
pub fn no_straight_copy<T, State, Slots>(
    state: State,
    _: &mut Slots,
    _: &mut dyn FnMut(T),
) -> Step<T, State> {
    Step::Jump(state)
}

impl<T, State: Default, Slots, A: Arms<T, State, Slots>, S, const CLEANS_UP: bool>
    Machine<T, State, Slots, A, S, CLEANS_UP>
{
    #[inline(always)]
    fn run(&mut self, state: State, cause: Cause) -> Step<T, State> {
        let scopes = &Scopes::default();
        let exit = Exit {
            saved: Cell::from_mut(&mut self.state),
            scopes,
            cause,
            item: PhantomData,
        };
        (self.arms)(state, &mut self.slots, scopes, &exit)
    }
}

impl<T, State, Slots, A, S, const CLEANS_UP: bool> Iterator
    for Machine<T, State, Slots, A, S, CLEANS_UP>
where
    State: Default,
    A: Arms<T, State, Slots>,
    S: Fn(State, &mut Slots, &mut dyn FnMut(T)) -> Step<T, State>,
{
    type Item = T;

    // The straight copy of an outer generator calls this too, and LLVM would then inline neither.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<T> {
        macro_rules! run {
            ($state:expr, $cause:expr, $resume:expr) => {
                match self.run($state, $cause) {
                    Step::Yield(item) | Step::Fail(item) => return Some(item),
                    Step::Jump(state) => state,
                    Step::Resume => $resume,
                    Step::Done => {
                        // It is `Done` already. But now every way out writes the state, so the
                        // optimiser can leave out the write on the way in.
                        mem::forget(mem::take(&mut self.state));
                        return None;
                    }
                }
            };
        }
        let mut state = loop {
            // The machine is `Done` until an arm saves another state, and so it is after a panic.
            let saved = mem::take(&mut self.state);
            break run!(saved, Cause::Next, continue);
        };
        // LLVM turns "choose an arm, then match on the choice" into a plain jump, but not across
        // the head of a loop. Most calls need one jump, so that one comes before the loop.
        state = run!(state, Cause::Jump, never());
        loop {
            state = run!(state, Cause::Jump, never());
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let is_done = mem::discriminant(&self.state) == mem::discriminant(&State::default());
        (0, is_done.then_some(0))
    }

    #[inline]
    fn fold<B, F: FnMut(B, T) -> B>(mut self, init: B, combine: F) -> B {
        through_sink(init, combine, |sink| {
            match (self.straight)(mem::take(&mut self.state), &mut self.slots, sink) {
                Step::Jump(state) => {
                    self.state = state;
                    (&mut self).for_each(sink);
                    None
                }
                Step::Fail(item) => Some(item),
                _ => None,
            }
        })
    }
}

impl<T, State: Default, Slots, A: Arms<T, State, Slots>, S, const CLEANS_UP: bool> FusedIterator
    for Machine<T, State, Slots, A, S, CLEANS_UP>
where
    Self: Iterator,
{
}

impl<T, State: Default, Slots, A: Arms<T, State, Slots>, S, const CLEANS_UP: bool> Drop
    for Machine<T, State, Slots, A, S, CLEANS_UP>
{
    #[inline]
    fn drop(&mut self) {
        // Resuming leaves the scopes in order, as a `return` from the `yield` would.
        if CLEANS_UP {
            let state = mem::take(&mut self.state);
            self.run(state, Cause::Drop);
        }
    }
}

// A derive would ask for `T: Clone`.
impl<T, State: Default + Clone, Slots: Clone, A, S, const CLEANS_UP: bool> Clone
    for Machine<T, State, Slots, A, S, CLEANS_UP>
where
    A: Arms<T, State, Slots> + Copy,
    S: Fn(State, &mut Slots, &mut dyn FnMut(T)) -> Step<T, State> + Copy,
{
    fn clone(&self) -> Self {
        let (state, slots) = (self.state.clone(), self.slots.clone());
        machine(state, slots, self.arms, self.straight, CleansUp)
    }
}

impl<T, State: Default + fmt::Debug, Slots, A: Arms<T, State, Slots>, S, const CLEANS_UP: bool>
    fmt::Debug for Machine<T, State, Slots, A, S, CLEANS_UP>
{
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.state.fmt(formatter)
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
