//! The cursor over six strings as a Rust `Iterator`: one method moves and reads.

#[derive(Clone)]
struct Cursor {
    items: Vec<&'static str>,
    position: usize,
}

impl Cursor {
    fn new(items: Vec<&'static str>) -> Self {
        Cursor { items, position: 0 }
    }
}

// ANCHOR: iterator
impl Iterator for Cursor {
    type Item = &'static str;

    fn next(&mut self) -> Option<Self::Item> {
        if self.position == self.items.len() {
            return None;
        }
        let item = self.items[self.position];
        self.position += 1;
        Some(item)
    }
}
// ANCHOR_END: iterator

fn main() {
    let mut cursor = Cursor::new(vec!["low E", "A", "D", "G", "B", "high E"]);
    // ANCHOR: caller
    let bookmark = cursor.clone();
    for pull in 1..=8 {
        println!("pull {pull}: {:?}", cursor.next());
    }
    println!("the copy still has {} items", bookmark.count());
    // ANCHOR_END: caller
}
