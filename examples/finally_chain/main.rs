//! A generator that loops over another drops it, at the end or when stopped early.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

generator!(
    fn lines() -> impl Iterator<Item = &'static str> {
        try {
            yield "first";
            yield "second";
        } finally {
            print!(" close");
        }
    }
);

// ANCHOR: generator
generator!(
    fn shout(lines: impl Iterator<Item = &'static str>) -> impl Iterator<Item = String> {
        for line in lines {
            yield line.to_uppercase();
        }
        yield "BYE".to_string();
    }
);
// ANCHOR_END: generator

fn main() {
    for last in ["BYE", "FIRST"] {
        print!("break at {last}:");
        for line in shout(lines()) {
            print!(" {line}");
            if line == last {
                break;
            }
        }
        println!();
    }
}
