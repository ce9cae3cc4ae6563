//! What the code that `generator!` writes calls on. Internal: any release may change it.

mod check;
mod failure;
mod fate;
mod field;
mod ladder;
mod machine;
mod scopes;
mod slot;

pub use check::{
    checked, conjure, consumed, destructor, leftover, needs_no_drop, receiver, type_of, unchecked,
};
pub use failure::{failure_item, split};
pub use fate::{borrower_fate, fate};
pub use field::{CopyField, TakeField, field};
pub use machine::start;
pub use scopes::Scopes;
pub use slot::{Slot, first, second};
pub use unyield_macros::lower;
