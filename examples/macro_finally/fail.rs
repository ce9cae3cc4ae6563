//! A `finally` that borrows a local locks the `try` out of it.

struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

fn main() {
    // ANCHOR: borrowed
    let mut count = 0;
    let _finally = Finally(|| println!("sent {count}"));
    count += 1;
    // ANCHOR_END: borrowed
    println!("sending {count}");
}
