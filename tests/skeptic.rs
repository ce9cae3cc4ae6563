//! One test for each Rust listing in the book, written by skeptic. See `crates/skeptic-harness`.

include!(concat!(env!("OUT_DIR"), "/skeptic-tests.rs"));
