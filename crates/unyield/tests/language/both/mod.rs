//! What holds for both lowerings. `main.rs` says which one `generator!` is here.

mod as_written;
mod control_flow;
mod drops;
mod failures;
mod finally;
mod fold;
mod fragments;
mod inference;
mod macros;
mod moves;
mod pending_bounds;
mod signatures;
