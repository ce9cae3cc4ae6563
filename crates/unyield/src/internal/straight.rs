//! The closure that holds the body as it was written, with a call of a sink for each `yield`.

/// A way to run a whole generator without suspending, or `()` if there is none.
pub trait Straight<T, State, Slots> {
    /// Does nothing if the machine has already started.
    fn run(&mut self, _: &mut State, _: &mut Slots, _: &mut dyn FnMut(T)) {}
}

impl<T, State, Slots> Straight<T, State, Slots> for () {}

#[derive(Clone)]
pub struct Body<F>(pub(super) F);

impl<T, State, Slots, F> Straight<T, State, Slots> for Body<F>
where
    F: FnMut(&mut State, &mut Slots, &mut dyn FnMut(T)),
{
    // Inlined into `fold`, the sink is a known function and no longer a `dyn` call.
    #[inline(always)]
    fn run(&mut self, state: &mut State, slots: &mut Slots, sink: &mut dyn FnMut(T)) {
        (self.0)(state, slots, sink);
    }
}
