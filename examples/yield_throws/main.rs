//! A panic leaves the state at -1, so the machine is finished. Mirrors Roslyn's machine on purpose.

use std::panic::{self, AssertUnwindSafe};

struct Breakfast {
    state: i32,
    current: &'static str,
}

impl Breakfast {
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => {
                self.state = -1;
                self.current = "tea";
                self.state = 1;
                true
            }
            // ANCHOR: arm
            1 => {
                self.state = -1;
                cut_the_bread(); // panics
                self.current = "toast";
                self.state = 2;
                true
            }
            // ANCHOR_END: arm
            2 => {
                self.state = -1;
                false
            }
            _ => false,
        }
    }
}

fn cut_the_bread() {
    println!("         body: no bread");
    panic!("no bread");
}

fn main() {
    // The panic is expected, so keep its report off the terminal.
    panic::set_hook(Box::new(|_| {}));

    let mut machine = Breakfast {
        state: 0,
        current: "",
    };
    for pull in 1..=3 {
        let outcome = match panic::catch_unwind(AssertUnwindSafe(|| machine.move_next())) {
            Ok(moved) => format!("returned {moved}"),
            Err(_) => String::from("failed"),
        };
        println!("[{:2}] pull {pull} {outcome}", machine.state);
    }
}
