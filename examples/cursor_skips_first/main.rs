//! A cursor that starts on the first item, and so loses it. Mirrors C# on purpose.

// ANCHOR: cursor
struct Cursor {
    items: Vec<&'static str>,
    position: usize,
}

impl Cursor {
    fn new(items: Vec<&'static str>) -> Self {
        Cursor { items, position: 0 }
    }

    fn current(&self) -> &str {
        self.items[self.position]
    }

    fn move_next(&mut self) -> bool {
        self.position += 1;
        self.position < self.items.len()
    }
}
// ANCHOR_END: cursor

fn main() {
    let mut cursor = Cursor::new(vec!["low E", "A", "D", "G", "B", "high E"]);
    while cursor.move_next() {
        println!("tune {}", cursor.current());
    }
}
