//! What the code that `generator!` writes calls on. Internal: any release may change it.

// For both lowerings.
mod failure;
mod fold;

// For the default.
mod finally;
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

pub use bounded::bounded;
pub use by_type::{destructor, read_again, unread};
pub use failure::{BoxedIterator, Fails, Tail, failure_item, no_value, split, success};
pub use finally::{Finished, Marker, copy_for_macro, finally, lend};
pub use machine::{machine, machine_with_clean_up, never, no_straight_copy};
pub use named::{Named, naming_states};
pub use pinned::Outbox;
pub use proof::{
    Decided, KnownType, Number, OtherVariable, is_plain, like, only_borrows, result_of,
    same_variable, unknown,
};
pub use slot::{Slot, first, second, with_type_of};
pub use step::{Step, cold};
pub use unyield_macros::lower;

/// The operand of a `yield`. As a field, a wrong type gets a plain error, and the temporaries of
/// the operand last as long as they would without it.
pub struct Item<T> {
    pub item: T,
}
