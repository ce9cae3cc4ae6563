//! Puts a machine together, in the order in which rustc can infer its types.

use core::marker::PhantomData;

use super::arms::{Arms, Enter, Exit};
use super::machine::Machine;
use super::straight::Body;

/// Begins a machine whose items are `T`.
#[inline]
pub fn start<T, State, Slots>(state: State, slots: Slots) -> Builder<T, State, Slots, ()> {
    Builder {
        state,
        slots,
        body: (),
        item: PhantomData,
    }
}

pub struct Builder<T, State, Slots, B> {
    state: State,
    slots: Slots,
    body: B,
    item: PhantomData<T>,
}

impl<T, State: Default, Slots, B> Builder<T, State, Slots, B> {
    /// Adds the body as it was written.
    #[inline]
    pub fn straight<F>(self, body: F) -> Builder<T, State, Slots, Body<F>>
    where
        F: FnMut(&mut State, &mut Slots, &mut dyn FnMut(T)),
    {
        Builder {
            state: self.state,
            slots: self.slots,
            body: Body(body),
            item: PhantomData,
        }
    }

    /// Has rustc check such a body, which will never run.
    #[inline]
    pub fn checked<Item, F>(self, _: F) -> Self
    where
        F: FnMut(&mut State, &mut Slots, &mut dyn FnMut(Item)),
    {
        self
    }

    #[inline]
    pub fn machine<Join, F>(self, arms: F) -> Machine<State, Slots, Arms<T, Join, F, false>, B>
    where
        F: FnMut(Enter<State, Join>, &mut State, &mut Slots, bool) -> Exit<T, Join>,
    {
        self.finish(arms)
    }

    /// A machine that is resumed once more when it is dropped, to leave its scopes.
    #[inline]
    pub fn machine_with_drop<Join, F>(
        self,
        arms: F,
    ) -> Machine<State, Slots, Arms<T, Join, F, true>, B>
    where
        F: FnMut(Enter<State, Join>, &mut State, &mut Slots, bool) -> Exit<T, Join>,
    {
        self.finish(arms)
    }

    #[inline]
    fn finish<Join, F, const RESUME: bool>(
        self,
        arms: F,
    ) -> Machine<State, Slots, Arms<T, Join, F, RESUME>, B>
    where
        F: FnMut(Enter<State, Join>, &mut State, &mut Slots, bool) -> Exit<T, Join>,
    {
        Machine {
            state: self.state,
            slots: self.slots,
            arms: Arms(arms, PhantomData),
            body: self.body,
        }
    }
}
