//! A loop lowered by hand: its counter becomes a field. Mirrors Roslyn's machine on purpose.

// ANCHOR: machine
#[derive(Default)]
struct Evens {
    state: i32,
    current: i32,
    limit: i32,
    i: i32,
}

impl Evens {
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => {
                self.state = -1;
                self.i = 1;
            }
            1 => {
                self.state = -1;
                self.i += 1;
            }
            _ => return false,
        }
        if self.i <= self.limit {
            self.current = self.i * 2;
            self.state = 1;
            return true;
        }
        false
    }
}
// ANCHOR_END: machine

fn evens(limit: i32) -> Evens {
    Evens {
        limit,
        ..Evens::default()
    }
}

fn show(step: &str, machine: &Evens) {
    let Evens {
        state, limit, i, ..
    } = machine;
    println!("[{state:2}] {step:<8} limit = {limit}, i = {i}");
}

fn main() {
    let mut machine = evens(3);
    show("created", &machine);
    while machine.move_next() {
        show(&format!("item {}", machine.current), &machine);
    }
    show("end", &machine);
}
