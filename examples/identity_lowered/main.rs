//! Nested loops, a branch and `yield break`, lowered by hand. Mirrors Roslyn's machine on purpose.

#[derive(Default)]
struct Identity {
    state: i32,
    current: char,
    size: i32,
    row: i32,
    column: i32,
}

enum Label {
    Start,
    RowTest,
    ColumnTest,
    Cell,
    NextColumn,
    RowEnd,
    NextRow,
}

impl Identity {
    fn move_next(&mut self) -> bool {
        // ANCHOR: dispatch
        let mut label = match self.state {
            0 => Label::Start,
            1 | 2 => Label::NextColumn,
            3 => Label::NextRow,
            _ => return false,
        };
        // ANCHOR_END: dispatch
        self.state = -1;
        loop {
            match label {
                Label::Start => {
                    self.row = 0;
                    label = Label::RowTest;
                }
                Label::RowTest if self.row < self.size => {
                    self.column = 0;
                    label = Label::ColumnTest;
                }
                Label::RowTest => return false,
                Label::ColumnTest if self.column < self.size => label = Label::Cell,
                Label::ColumnTest => label = Label::RowEnd,
                // ANCHOR: arms
                Label::Cell if self.row == self.column => {
                    self.current = 'X';
                    self.state = 1;
                    return true;
                }
                Label::Cell => {
                    self.current = 'o';
                    self.state = 2;
                    return true;
                }
                Label::NextColumn => {
                    self.column += 1;
                    label = Label::ColumnTest;
                }
                Label::RowEnd => {
                    if self.row == self.size - 1 {
                        return false; // yield break
                    }
                    self.current = '/';
                    self.state = 3;
                    return true;
                }
                // ANCHOR_END: arms
                Label::NextRow => {
                    self.row += 1;
                    label = Label::RowTest;
                }
            }
        }
    }
}

fn identity(size: i32) -> Identity {
    Identity {
        size,
        ..Identity::default()
    }
}

fn show(step: &str, machine: &Identity) {
    let (state, row, column) = (machine.state, machine.row, machine.column);
    println!("[{state:2}] {step:<7} row = {row}, column = {column}");
}

fn main() {
    let mut machine = identity(2);
    while machine.move_next() {
        show(&format!("item {}", machine.current), &machine);
    }
    show("end", &machine);
}
