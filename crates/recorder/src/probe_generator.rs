//! The rest of the probe, for a `generator!` machine: the three macros that `view::trace` calls,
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

/// Each value is an `Option`, since a slot may be empty.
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

#[derive(Clone)]
pub struct Recorded<I: Iterator> {
    /// `None` only while a run is being stopped.
    machine: Option<I>,
    /// Declared after the machine, so that it reports once the machine has been dropped.
    witness: Witness,
    last_line: usize,
    show: fn(&Option<I::Item>) -> String,
}

#[derive(Clone)]
struct Witness(Tag);

impl Drop for Witness {
    fn drop(&mut self) {
        if self.0.followed {
            report_drop();
        }
    }
}

fn report_drop() {
    probe::report("The machine is dropped, with all it held.", Stop::default());
}

impl<I: Iterator> Recorded<I> {
    pub fn new(machine: I, last_line: usize, show: fn(&Option<I::Item>) -> String) -> Self {
        let mut recorded = Recorded {
            machine: Some(machine),
            witness: Witness(Tag::claim()),
            last_line,
            show,
        };
        if recorded.witness.0.followed {
            recorded.report("The machine is created.", probe::CREATION.take());
        }
        recorded
    }

    fn report(&mut self, event: &str, stop: Stop) {
        // A finished machine has no more to show: it holds nothing, and never moves again.
        self.witness.0.followed = !matches!(&*stop.state, "Done" | "");
        probe::report(event, stop);
        if probe::time_to_clean_up() {
            self.machine = None;
            report_drop();
        }
    }
}

impl<I: Iterator> Iterator for Recorded<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let machine = &mut self.machine;
        let (outcome, stop) = probe::call(self.witness.0.followed, || machine.as_mut()?.next());
        if let Some(mut stop) = stop {
            // A panic takes the machine's locals with it, and follows no edge.
            if stop.state.is_empty() && outcome.is_ok() {
                stop.state = "Done".to_owned();
                stop.line.get_or_insert(self.last_line);
            }
            self.report(&probe::describe("next", &outcome, self.show), stop);
        }
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

impl<I: FusedIterator> FusedIterator for Recorded<I> {}
