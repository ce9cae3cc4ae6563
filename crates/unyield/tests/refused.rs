//! What does not compile, and what it says. `TRYBUILD=overwrite cargo test` rewrites the messages.
//!
//! The checks that fail only when code is generated are in the book's `examples/macro_guesses`.

// This must come first: `#[test]` does not see an `ignore` that is added after it has expanded.
#[rustversion::attr(
    not(stable(1.95)),
    ignore = "the messages are in the wording of Rust 1.95"
)]
#[test]
fn mistakes_get_one_message_at_the_users_token() {
    trybuild::TestCases::new().compile_fail("tests/refusals/*.rs");
}
