//! The machine behind an async method, by hand. It mirrors C#'s numbers on purpose.

// ANCHOR: machine
struct Tea {
    state: i32,
    result: Option<&'static str>,
}

impl Tea {
    fn move_next(&mut self) {
        match std::mem::replace(&mut self.state, -1) {
            0 => {
                println!("  steep");
                self.state = 1;
            }
            1 => {
                println!("  pour");
                self.state = -2;
                self.result = Some("tea");
            }
            _ => {
                println!("  boil");
                self.state = 0;
            }
        }
    }
}
// ANCHOR_END: machine

fn main() {
    let mut tea = Tea {
        state: -1,
        result: None,
    };
    println!("state {}", tea.state);
    while tea.result.is_none() {
        tea.move_next();
        println!("state {}", tea.state);
    }
    println!("result: {}", tea.result.unwrap_or_default());
}
