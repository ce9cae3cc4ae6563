//! Each heapless refusal says that removing the attribute works. It does.

#![allow(warnings)]

#[macro_use]
#[path = "../../support/lowering.rs"]
mod lowering;

macro_rules! generator {
    ($($functions:tt)*) => { generator_with!([] $($functions)*); };
}

#[path = "../cases/destructors.rs"]
mod destructors;
#[path = "../cases/proofs.rs"]
mod proofs;
#[path = "../cases/redefined.rs"]
mod redefined;
#[path = "../cases/syntax.rs"]
mod syntax;

fn main() {
    assert_eq!(destructors::count(), 12);
}
