//! A guard that holds the borrow itself can lend it to the `try` and to the `finally` in turn.

// ANCHOR: lent
struct Finally<L, F: FnMut(&mut L)> {
    locals: L,
    block: F,
}

impl<L, F: FnMut(&mut L)> Drop for Finally<L, F> {
    fn drop(&mut self) {
        (self.block)(&mut self.locals);
    }
}

fn main() {
    let mut count = 0;
    let finally = Finally {
        locals: &mut count,
        block: |count| println!("sent {count}"),
    };
    *finally.locals += 1;
}
// ANCHOR_END: lent
