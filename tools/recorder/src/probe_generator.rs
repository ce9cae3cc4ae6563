//! The rest of the probe, for a `generator!` machine: the three macros that `tracer.rs` calls,
//! and an iterator that reports on the machine inside it.

use std::iter::FusedIterator;
use std::panic;

use crate::probe::{self, Stop, Tag};

macro_rules! created {
    ($line:expr $(, $name:expr => $value:expr)* $(,)?) => {
        crate::probe::CREATION.set(crate::probe::Stop {
            line: Some($line),
            state: "Start".to_owned(),
            fields: vec![$(($name, crate::probe::show!($value))),*],
        })
    };
}

/// Each value is an `Option`, since a dead local is shown only if it has a destructor.
macro_rules! suspended {
    ($state:expr, $line:expr $(, $name:expr => $value:expr)* $(,)?) => {
        crate::probe::at_stop(crate::probe::Stop {
            line: Some($line),
            state: $state.to_owned(),
            fields: std::iter::empty()
                $(.chain($value.map(|value| ($name, crate::probe::show!(value)))))*
                .collect(),
        })
    };
}

macro_rules! recorded {
    ($machine:expr) => {
        crate::probe_generator::Recorded::new($machine, crate::PROBE_LAST_LINE, |item| {
            crate::probe::show!(item)
        })
    };
}

pub(crate) use {created, recorded, suspended};

pub fn has_destructor<T>(_: &&T) -> bool {
    std::mem::needs_drop::<T>()
}

#[derive(Clone)]
pub struct Recorded<I: Iterator> {
    /// `None` once it has been dropped.
    machine: Option<I>,
    tag: Tag,
    last_line: usize,
    show: fn(&Option<I::Item>) -> String,
}

impl<I: Iterator> Recorded<I> {
    pub fn new(machine: I, last_line: usize, show: fn(&Option<I::Item>) -> String) -> Self {
        let tag = Tag::claim();
        if tag.followed {
            probe::report("The machine is created.", probe::CREATION.take());
        }
        Recorded {
            machine: Some(machine),
            tag,
            last_line,
            show,
        }
    }

    fn drop_machine(&mut self) {
        let (outcome, stop) = probe::call(self.tag.followed, || self.machine = None);
        if stop.is_some() {
            probe::report(probe::DROPPED, Stop::default());
        }
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
    }
}

impl<I: Iterator> Drop for Recorded<I> {
    fn drop(&mut self) {
        // If the drop is due now, the run must also end with it.
        probe::time_to_clean_up(self.tag.followed);
        self.drop_machine();
    }
}

impl<I: Iterator> Iterator for Recorded<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if probe::time_to_clean_up(self.tag.followed) {
            self.drop_machine();
        }
        let machine = &mut self.machine;
        let (outcome, stop) = probe::call(self.tag.followed, || machine.as_mut()?.next());
        if let Some(mut stop) = stop {
            // A panic takes the machine's locals with it, and follows no edge.
            if stop.state.is_empty() && outcome.is_ok() {
                stop.state = "Done".to_owned();
                stop.line.get_or_insert(self.last_line);
            }
            // A finished machine has no more to show: it holds nothing, and never moves again.
            self.tag.followed = !matches!(&*stop.state, "Done" | "");
            probe::report(&probe::describe("next", &outcome, self.show), stop);
        }
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

impl<I: FusedIterator> FusedIterator for Recorded<I> {}
