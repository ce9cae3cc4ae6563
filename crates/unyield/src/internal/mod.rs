//! What the code that `generator!` writes calls on. Internal: any release may change it.

// For both lowerings.
mod failure;
mod finally;
mod fold;

// For the default.
mod named;
mod pinned;

// For `#[heapless]`.
mod bounded;
mod by_type;
mod machine;
mod proof;
mod scopes;
mod slot;
mod step;

pub use bounded::Bounded;
pub use by_type::{destructor, read_again, unread};
pub use failure::{BoxedIterator, Fails, Fallible, Tail, failure_item, no_value};
pub use finally::{Finally, Finished, Lent, Marker, copy_for_macro, finally};
pub use machine::{CleansUp, machine, never, no_straight_copy};
pub use named::{Named, NamingStates};
pub use pinned::Outbox;
pub use proof::*;
pub use slot::{Slot, first, second};
pub use step::{Step, cold};
pub use unyield_macros::lower;

/// The operand of a `yield`. As a field, a wrong type gets a plain error, and the temporaries of
/// the operand last as long as they would without it.
pub struct Item<T> {
    pub item: T,
}
