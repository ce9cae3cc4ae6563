//! A loop over an array, lowered by hand. Mirrors Roslyn's machine on purpose.

type Words = &'static [&'static str];

#[derive(Default)]
struct Shout {
    state: i32,
    current: String,
    words: Words,
    array: Option<Words>,
    index: usize,
}

impl Shout {
    // ANCHOR: move_next
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => {
                self.state = -1;
                self.array = Some(self.words);
                self.index = 0;
            }
            1 => {
                self.state = -1;
                self.index += 1;
            }
            _ => return false,
        }
        let array = self.array.expect("set on the first pull");
        if self.index < array.len() {
            self.current = array[self.index].to_uppercase();
            self.state = 1;
            return true;
        }
        self.array = None;
        false
    }
    // ANCHOR_END: move_next
}

fn show(step: &str, machine: &Shout) {
    let array = match machine.array {
        Some(_) => "held",
        None => "cleared",
    };
    let (state, index) = (machine.state, machine.index);
    println!("[{state:2}] {step:<8} index = {index}, array {array}");
}

fn main() {
    for words in [&["to", "me"][..], &[]] {
        println!("{} words", words.len());
        let mut machine = Shout {
            words,
            ..Shout::default()
        };
        while machine.move_next() {
            show(&format!("item {}", machine.current), &machine);
        }
        show("end", &machine);
    }
}
