//! What only the default lowering takes.

mod as_written;
mod beside_finally;
mod borrows;
mod control_flow;
mod failures;
mod finally;
mod fragments;
mod inference;
mod macros;
mod moves;
mod signatures;
