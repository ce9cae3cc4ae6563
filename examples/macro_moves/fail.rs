//! The macro takes `post` to borrow its receiver, and rustc knows better.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: errand
generator!(
    fn errand(letter: Letter, stamped: bool) -> impl Iterator<Item = u32> {
        yield 1;
        if stamped {
            letter.post();
        }
        yield 2;
    }
);
// ANCHOR_END: errand

struct Letter;

impl Letter {
    fn post(self) {
        println!("  posted");
    }
}

impl Drop for Letter {
    fn drop(&mut self) {
        println!("  letter dropped");
    }
}

fn main() {
    for stamped in [true, false] {
        println!("stamped: {stamped}");
        errand(Letter, stamped).for_each(|step| println!("  step {step}"));
    }
}
