//! A generator drops each guard where its scope ends, however many pulls that takes.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: rows
generator!(
    fn rows() -> impl Iterator<Item = u32> {
        let _file = open("file");
        {
            let _lock = open("lock");
            yield 1;
        }
        yield 2;
    }
);
// ANCHOR_END: rows

#[derive(Debug)]
struct Guard(&'static str);

fn open(name: &'static str) -> Guard {
    println!("  open {name}");
    Guard(name)
}

impl Drop for Guard {
    fn drop(&mut self) {
        println!("  close {}", self.0);
    }
}

fn main() {
    for row in rows() {
        println!("row {row}");
    }
}
