//! Two yields in a straight line. A `for` loop makes the last pull, which runs the tail.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: all
generator!(
    fn breakfast() -> impl Iterator<Item = &'static str> {
        println!("  boil the kettle");
        yield "tea";
        println!("  cut the bread");
        yield "toast";
        println!("  wash up");
    }
);

fn main() {
    let breakfast = breakfast();
    println!("sit down");
    for item in breakfast {
        println!("have {item}");
    }
    println!("leave");
}
// ANCHOR_END: all
