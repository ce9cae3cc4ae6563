//! Every way out of two nested try blocks, and the two cases that run no finally.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::mem;
use std::panic::{self, UnwindSafe};
use unyield::generator;

#[derive(Clone, Copy)]
enum Exit {
    End,
    Break,
    Return,
    Fail,
}

// ANCHOR: generator
generator!(
    fn walk(exit: Exit) -> impl Iterator<Item = i32> {
        try {
            for n in 1..=2 {
                try {
                    yield n;
                    match exit {
                        Exit::End => {}
                        Exit::Break => break,
                        Exit::Return => return,
                        Exit::Fail => panic!("the body failed"),
                    }
                } finally {
                    print!(" inner{n}");
                }
            }
            yield 3;
        } finally {
            print!(" outer");
        }
        yield 4;
    }
);
// ANCHOR_END: generator

fn case(name: &str, caller: impl FnOnce() + UnwindSafe) {
    print!("{name:<17}");
    if panic::catch_unwind(caller).is_err() {
        print!(" caught");
    }
    println!();
}

fn pull_all(exit: Exit) {
    for item in walk(exit) {
        print!(" {item}");
    }
}

fn pull(pulls: usize) -> impl Iterator<Item = i32> {
    let mut machine = walk(Exit::End);
    for item in machine.by_ref().take(pulls) {
        print!(" {item}");
    }
    print!(" |");
    machine
}

fn main() {
    // The panics are expected, so keep their messages off the terminal.
    panic::set_hook(Box::new(|_| {}));

    case("body ends", || pull_all(Exit::End));
    case("body breaks", || pull_all(Exit::Break));
    case("body returns", || pull_all(Exit::Return));
    case("body fails", || pull_all(Exit::Fail));
    case("caller breaks", || {
        for item in walk(Exit::End) {
            print!(" {item}");
            if item == 2 {
                break;
            }
        }
    });
    case("caller fails", || {
        for item in walk(Exit::End) {
            print!(" {item}");
            assert!(item != 2, "the caller failed");
        }
    });
    for pulls in 1..=4 {
        case(&format!("stopped after {pulls}"), || drop(pull(pulls)));
    }
    case("never started", || drop(pull(0)));
    case("abandoned", || mem::forget(pull(1)));
}
