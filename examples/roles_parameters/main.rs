//! The two copies of a parameter, watched through one pass and into the next.
//! This mirrors Roslyn's class on purpose, but only for an object that is reused.

#[derive(Default)]
struct Countdown {
    state: i32,
    current: i32,
    from_argument: i32,
    from: i32,
}

fn countdown(from: i32) -> Countdown {
    Countdown {
        state: -2,
        from_argument: from,
        ..Countdown::default()
    }
}

impl Countdown {
    // ANCHOR: machine
    /// The branch of `GetEnumerator` that returns `this`.
    fn begin_pass(&mut self) {
        assert_eq!(self.state, -2);
        self.state = 0;
        self.from = self.from_argument;
    }

    fn move_next(&mut self) -> bool {
        match self.state {
            0 => self.state = -1,
            1 => {
                self.state = -1;
                self.from -= 1;
            }
            _ => return false,
        }
        if self.from > 0 {
            self.current = self.from;
            self.state = 1;
            return true;
        }
        false
    }

    fn dispose(&mut self) {
        self.state = -2;
    }
    // ANCHOR_END: machine
}

fn main() {
    println!("                 state  argument  from  Current");
    let mut countdown = countdown(2);
    show("Countdown(2)", &countdown);
    pull("pull too soon", &mut countdown);

    countdown.begin_pass();
    show("GetEnumerator", &countdown);
    for _ in 0..3 {
        pull("pull", &mut countdown);
    }
    countdown.dispose();
    show("Dispose", &countdown);

    countdown.begin_pass();
    show("GetEnumerator", &countdown);
    pull("pull", &mut countdown);
}

fn pull(step: &str, machine: &mut Countdown) {
    let found = if machine.move_next() { "yes" } else { "no" };
    show(&format!("{step}: {found}"), machine);
}

fn show(step: &str, machine: &Countdown) {
    println!(
        "{step:<17}{:5}{:10}{:6}{:9}",
        machine.state, machine.from_argument, machine.from, machine.current
    );
}
