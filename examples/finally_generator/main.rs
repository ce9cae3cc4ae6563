//! Nested try/finally in `generator!`, and a finally that reads a local.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: generator
generator!(
    fn lines() -> impl Iterator<Item = &'static str> {
        let mut sent = 0;
        try {
            sent += 1;
            yield "header";
            try {
                sent += 1;
                yield "row";
            } finally {
                println!("table closed");
            }
            sent += 1;
            yield "footer";
        } finally {
            println!("file closed, {sent} sent");
        }
    }
);
// ANCHOR_END: generator

fn main() {
    for line in lines() {
        println!("{line}");
    }
}
