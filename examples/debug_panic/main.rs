//! Where a panic in a generator says that it happened, and which functions are on the stack.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::backtrace::Backtrace;
use std::panic::{self, PanicHookInfo};
use unyield::generator;

generator!(
    fn prices(lines: [&str; 2]) -> impl Iterator<Item = u32> {
        for line in lines {
            yield line.parse().expect("bad price"); // line 11
        }
    }

    fn with_tax(prices: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        for price in prices {
            yield price * 12 / 10;
        }
    }
);

fn load() -> impl Iterator<Item = u32> {
    with_tax(prices(["10", "ten"]))
}

fn print(bill: impl Iterator<Item = u32>) {
    for price in bill {
        println!("{price}");
    }
}

fn checkout() {
    print(load());
}

fn main() {
    panic::set_hook(Box::new(report));
    assert!(panic::catch_unwind(checkout).is_err());
}

/// Prints what `RUST_BACKTRACE=1` does, but only the frames of the functions above.
fn report(panic: &PanicHookInfo) {
    let line = panic.location().expect("a panic has a place").line();
    println!("panicked at line {line}:");
    println!("{}", panic.payload_as_str().unwrap_or_default());

    let backtrace = Backtrace::force_capture().to_string();
    let prefix = concat!(": ", module_path!(), "::");
    let paths = backtrace.lines().filter_map(|line| line.split_once(prefix));
    let mut frames: Vec<String> = paths.map(|(_, path)| plain_name(path)).collect();
    frames.retain(|name| name != "report" && name != "main");
    frames.dedup();
    for name in frames {
        println!("  {name}");
    }
}

/// Versions of rustc differ in how they write closures and type arguments.
fn plain_name(path: &str) -> String {
    let function = path.split([':', '<']).next().unwrap_or(path);
    // A type argument may name a closure too, but then the path ends with `>`.
    if path.ends_with('}') {
        format!("{function}::{{{{closure}}}}")
    } else {
        function.to_owned()
    }
}
