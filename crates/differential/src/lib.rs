//! The differential test of `generator!`. See docs/testing-the-macro.md.
//!
//! seed → [`program::generate`] → [`Case`] (the program and its oracle) → [`Judge`] → [`Verdict`]

mod case;
mod diagnostics;
mod judge;
mod libraries;
mod oracle;
pub mod program;
mod report;
mod shrink;

pub use case::Case;
pub use judge::{Judge, Verdict};
pub use libraries::Profile;
pub use report::Report;
pub use shrink::shrink;
