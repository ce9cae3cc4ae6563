//! One try/finally around two yields, with the state at each moment.
//! This mirrors Roslyn's class on purpose; `finally_exception` adds what a throw needs.

struct Lines {
    state: i32,
    current: &'static str,
}

impl Lines {
    // ANCHOR: move_next
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => {
                self.state = -1;
                self.say("  open");
                self.state = -3; // Entering the try.
                self.say("  read");
                self.current = "first";
                self.state = 1;
                true
            }
            1 => {
                self.state = -3; // Resuming inside it.
                self.say("  read");
                self.current = "second";
                self.state = 2;
                true
            }
            2 => {
                self.state = -3;
                self.finally1(); // Leaving it.
                false
            }
            _ => false,
        }
    }
    // ANCHOR_END: move_next

    // ANCHOR: dispose
    fn finally1(&mut self) {
        self.state = -1;
        self.say("  close");
    }

    fn dispose(&mut self) {
        if matches!(self.state, -3 | 1 | 2) {
            self.finally1();
        }
        self.state = -2;
    }
    // ANCHOR_END: dispose

    fn say(&self, what: &str) {
        println!("{what:<9} state {:2}", self.state);
    }
}

fn main() {
    let mut lines = Lines {
        state: 0,
        current: "",
    };
    while lines.move_next() {
        lines.say(lines.current);
    }
    lines.say("no more");
    lines.dispose();
    lines.say("disposed");
}
