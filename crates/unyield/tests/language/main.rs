//! The language of `generator!`, a feature at a time. tools/differential tests them together.

#![recursion_limit = "256"]
#![allow(uncommon_codepoints, reason = "a format string can name any local")]
#![allow(
    clippy::duplicate_mod,
    reason = "`both` is compiled under each lowering"
)]

#[macro_use]
mod compare;
mod default;
mod heapless;
mod log;
#[macro_use]
#[path = "../support/lowering.rs"]
mod lowering;

macro_rules! generator {
    ($($functions:tt)*) => { generator_with!([] $($functions)*); };
}
#[path = "both/mod.rs"]
mod both_by_default;

macro_rules! generator {
    ($($functions:tt)*) => { generator_with!([#[heapless]] $($functions)*); };
}
#[path = "both/mod.rs"]
mod both_when_heapless;
