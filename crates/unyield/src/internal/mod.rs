//! What the code that `generator!` writes calls on. Internal: any release may change it.

mod answer;
mod arms;
mod bounded;
mod builder;
mod failure;
mod fate;
mod field;
mod hygiene;
mod ladder;
mod lender;
mod machine;
mod pick;
pub mod pinned;
mod proof;
mod scopes;
mod slot;
mod witness;

pub use arms::Enter;
pub use bounded::bounded;
pub use builder::start;
pub use failure::{FallibleItem, failure_item, run, split, success};
pub use fate::{borrower_fate, fate, storage};
pub use field::{CopyField, TakeField, field};
pub use hygiene::{OtherVariable, same_label, same_variable};
pub use lender::{lender, lends_across_yield};
pub use machine::Named;
pub use pick::{pick, subject};
pub use proof::{
    AddFallibleToTheFunction, NeverReturns, borrows, consumes, destructor, diverges, is_static,
    leftover, lifetime_of, needs_no_drop, receiver,
};
pub use slot::{Slot, argument, first, never, second};
pub use unyield_macros::lower;
pub use witness::{type_of, unknown};
