//! Two yields in a straight line, lowered by hand. Mirrors Roslyn's machine on purpose.

// ANCHOR: fields
struct Breakfast {
    state: i32,
    current: &'static str,
}

fn breakfast() -> Breakfast {
    Breakfast {
        state: 0,
        current: "",
    }
}
// ANCHOR_END: fields

impl Breakfast {
    // ANCHOR: move_next
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => {
                self.state = -1;
                self.say("boil the kettle");
                self.current = "tea";
                self.state = 1;
                true
            }
            1 => {
                self.state = -1;
                self.say("cut the bread");
                self.current = "toast";
                self.state = 2;
                true
            }
            2 => {
                self.state = -1;
                self.say("wash up");
                false
            }
            _ => false,
        }
    }
    // ANCHOR_END: move_next

    fn current(&self) -> &'static str {
        self.current
    }

    fn say(&self, step: &str) {
        println!("[{:2}]     body: {step}", self.state);
    }
}

fn main() {
    let mut machine = breakfast();
    println!("[{:2}] created", machine.state);
    for pull in 1..=4 {
        let moved = machine.move_next();
        println!("[{:2}] pull {pull} returned {moved}", machine.state);
        let twice = format!("{}, {}", machine.current(), machine.current());
        println!("[{:2}] Current, twice: {twice}", machine.state);
    }
}
