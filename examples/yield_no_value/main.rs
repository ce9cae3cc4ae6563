//! Two machines with nothing to yield take turns on one thread. Mirrors Roslyn's states on purpose.

struct Job {
    state: i32,
    first: &'static str,
    second: &'static str,
}

fn job(first: &'static str, second: &'static str) -> Job {
    Job {
        state: 0,
        first,
        second,
    }
}

impl Job {
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => {
                self.state = -1;
                println!("{}", self.first);
                self.state = 1;
                true
            }
            1 => {
                self.state = -1;
                println!("{}", self.second);
                false
            }
            _ => false,
        }
    }
}

fn main() {
    let mut tea = job("boil the kettle", "pour the tea");
    let mut toast = job("cut the bread", "butter the toast");
    let mut busy = true;
    while busy {
        busy = tea.move_next();
        busy |= toast.move_next();
    }
}
