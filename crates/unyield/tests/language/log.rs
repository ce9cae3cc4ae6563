//! A record of what happens, for the test on this thread.

use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local!(static EVENTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

pub fn note(event: impl Display) {
    EVENTS.with_borrow_mut(|events| events.push(event.to_string()));
}

/// What has happened since the last call.
pub fn events() -> String {
    EVENTS.take().join(" ")
}

/// Notes `~name` when it is dropped.
pub struct Guard(pub &'static str);

impl Drop for Guard {
    fn drop(&mut self) {
        note(format_args!("~{}", self.0));
    }
}

pub fn consume<T>(_: T) {}

/// Pulls, noting each item, `end` or `panic`. Then notes `|`, and drops the iterator.
pub fn pull(count: usize, mut items: impl Iterator<Item: Debug>) -> String {
    for _ in 0..count {
        match catch_unwind(AssertUnwindSafe(|| items.next())) {
            Ok(Some(item)) => note(format_args!("{item:?}")),
            Ok(None) => note("end"),
            Err(_) => note("panic"),
        }
    }
    note("|");
    drop(items);
    events()
}

/// Collects by `next` alone, since `collect` is free to use `fold`.
pub fn all<T>(mut items: impl Iterator<Item = T>) -> Vec<T> {
    std::iter::from_fn(|| items.next()).collect()
}
