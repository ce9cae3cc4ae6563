//! The language of `generator!`, a feature at a time. crates/differential tests them together.

mod control_flow;
mod drops;
mod failures;
mod finally;
mod fold;
mod log;
mod macros;
mod moves;
mod signatures;
mod storage;
