//! One test for each Rust listing in the book, written by skeptic. See `crates/skeptic-harness`.

// A test is named after its heading, and one that is all code leaves two underscores in a row.
#![allow(non_snake_case)]

include!(concat!(env!("OUT_DIR"), "/skeptic-tests.rs"));
