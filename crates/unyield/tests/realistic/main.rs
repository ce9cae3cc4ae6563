//! Generators as people write them.
//!
//! They were written without regard to the macro's limits, under one rule: rustc's own movable
//! coroutine must accept the body. Do not reword one to suit the macro.

mod batching;
mod graphs;
mod merging;
mod methods;
mod paging;
mod parsers;
mod readers;
mod records;
