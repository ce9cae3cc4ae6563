//! A `for` loop and its expansion do the same things in the same order.

struct Noisy(&'static [&'static str]);

struct Cursor(&'static [&'static str]);

impl IntoIterator for &Noisy {
    type Item = &'static str;
    type IntoIter = Cursor;

    fn into_iter(self) -> Cursor {
        println!("  cursor made");
        Cursor(self.0)
    }
}

impl Iterator for Cursor {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        let (item, rest) = self.0.split_first()?;
        self.0 = rest;
        println!("  pulled {item}");
        Some(item)
    }
}

// ANCHOR: drop
impl Drop for Cursor {
    fn drop(&mut self) {
        println!("  cursor released");
    }
}
// ANCHOR_END: drop

fn main() {
    let colours = Noisy(&["red", "green", "blue"]);

    println!("the loop");
    for colour in &colours {
        if colour == "green" {
            break;
        }
    }

    println!("its expansion");
    #[expect(clippy::match_single_binding, reason = "this is what `for` expands to")]
    // ANCHOR: expansion
    match IntoIterator::into_iter(&colours) {
        mut cursor => loop {
            match Iterator::next(&mut cursor) {
                None => break,
                Some(colour) => {
                    if colour == "green" {
                        break;
                    }
                }
            }
        },
    }
    // ANCHOR_END: expansion
    println!("done");
}
