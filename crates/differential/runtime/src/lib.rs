//! What the differential test's programs are linked with: values that log what happens to them,
//! the parts that an `async` oracle needs, and the driver that compares a generator with its oracle.

mod driver;
mod log;
pub mod oracle;
mod values;

pub use driver::{Entry, Machine, main};
pub use values::*;

/// The exit code of a program whose log differs from its oracle's.
pub const MISMATCH: u8 = 3;
