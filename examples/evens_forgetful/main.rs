//! A lowering that goes wrong: it saves its place in the loop, and forgets the loop's counter.

struct Evens {
    state: i32,
    current: i32,
    limit: i32,
}

impl Evens {
    // ANCHOR: move_next
    fn move_next(&mut self) -> bool {
        let mut i = 1;
        match self.state {
            0 => self.state = -1,
            1 => {
                self.state = -1;
                i += 1;
            }
            _ => return false,
        }
        if i <= self.limit {
            self.current = i * 2;
            self.state = 1;
            return true;
        }
        false
    }
    // ANCHOR_END: move_next
}

fn main() {
    let mut machine = Evens {
        state: 0,
        current: 0,
        limit: 3,
    };
    let mut items = Vec::new();
    while items.len() < 8 && machine.move_next() {
        items.push(machine.current);
    }
    println!("{items:?}");
}
