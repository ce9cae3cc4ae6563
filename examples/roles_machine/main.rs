//! When `GetEnumerator` reuses the enumerable, and when it makes a new object.
//! This mirrors Roslyn's class on purpose; it is not idiomatic Rust.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

// ANCHOR: fields
struct Countdown {
    state: i32,
    current: i32,
    initial_thread: ThreadId,
    from_argument: i32,
    from: i32,
}

/// Stands in for a C# reference: shared, mutable and on the heap.
type Object = Arc<Mutex<Countdown>>;

fn new_object(state: i32) -> Object {
    Arc::new(Mutex::new(Countdown {
        state,
        current: 0,
        initial_thread: thread::current().id(),
        from_argument: 0,
        from: 0,
    }))
}

fn countdown(from: i32) -> Object {
    let object = new_object(-2);
    object.lock().unwrap().from_argument = from;
    object
}
// ANCHOR_END: fields

// ANCHOR: get_enumerator
fn get_enumerator(object: &Object) -> Object {
    let mut this = object.lock().unwrap();
    if this.state == -2 && this.initial_thread == thread::current().id() {
        this.state = 0;
        this.from = this.from_argument;
        Arc::clone(object)
    } else {
        let fresh = new_object(0);
        fresh.lock().unwrap().from = this.from_argument;
        fresh
    }
}
// ANCHOR_END: get_enumerator

impl Countdown {
    fn move_next(&mut self) -> bool {
        match self.state {
            0 => self.state = -1,
            1 => {
                self.state = -1;
                self.from -= 1;
            }
            _ => return false,
        }
        if self.from > 0 {
            self.current = self.from;
            self.state = 1;
            return true;
        }
        false
    }

    fn dispose(&mut self) {
        self.state = -2;
    }
}

// ANCHOR: caller
fn main() {
    let countdown = countdown(2);

    thread::scope(|scope| {
        scope.spawn(|| ask(&countdown, "on another thread"));
    });

    let first = ask(&countdown, "on this thread");
    ask(&countdown, "again");

    while first.lock().unwrap().move_next() {}
    ask(&countdown, "after the last item");

    first.lock().unwrap().dispose();
    ask(&countdown, "after Dispose");
}
// ANCHOR_END: caller

fn ask(countdown: &Object, when: &str) -> Object {
    let state = countdown.lock().unwrap().state;
    let enumerator = get_enumerator(countdown);
    let which = if Arc::ptr_eq(&enumerator, countdown) {
        "itself"
    } else {
        "a new object"
    };
    println!("{when:<19}  state {state:2}: {which}");
    enumerator
}
