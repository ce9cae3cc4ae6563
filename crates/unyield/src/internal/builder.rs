//! Puts a machine together, in the order in which rustc can infer its types.

use core::marker::PhantomData;
use core::mem;

use super::arms::{Arms, Enter, Exit};
use super::failure::Outcome;
use super::machine::Machine;
use super::scopes::Scopes;

/// Begins a machine whose items are `T`, and whose body returns an `R`.
#[inline]
pub fn start<T, R, State: Default, Slots>(
    state: State,
    slots: Slots,
) -> Builder<T, R, State, Slots, impl Fn(&mut State) -> State + Copy> {
    Builder(state, slots, mem::take, PhantomData)
}

pub struct Builder<T, R, State, Slots, Take>(State, Slots, Take, PhantomData<(T, R)>);

impl<T, R: Outcome<T>, State: Default, Slots, Take: Fn(&mut State) -> State>
    Builder<T, R, State, Slots, Take>
{
    /// Code that knows the enum can write `Done` as a tag alone. `mem::take` also writes over the
    /// fields, and then the optimiser cannot see that a field is saved again unchanged.
    #[inline]
    pub fn taking<F: Fn(&mut State) -> State>(self, take: F) -> Builder<T, R, State, Slots, F> {
        Builder(self.0, self.1, take, PhantomData)
    }

    #[inline]
    pub fn machine<const RESUME_TO_DROP: bool, Join, F>(
        self,
        arms: F,
    ) -> Machine<State, Slots, Arms<T, Join, F, Take, RESUME_TO_DROP>>
    where
        F: for<'a> FnMut(
            Enter<'_, T, State, Join>,
            &mut State,
            &'a mut Slots,
            &'a Scopes,
            &mut Exit<T, Join>,
        ) -> R,
    {
        Machine {
            state: self.0,
            slots: self.1,
            arms: Arms(arms, self.2, PhantomData),
        }
    }
}
