//! Two machines are stopped after every number of pulls, and compared with rustc's own.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::cell::RefCell;
use std::future::poll_fn;
use std::mem::replace;
use std::task::{Context, Poll, Waker};

use unyield::generator;

// ANCHOR: oracle
async fn oracle() {
    let _file = open("file");
    {
        let _lock = open("lock");
        give(1).await;
    }
    give(2).await;
}

fn main() {
    for pulls in 0..=3 {
        let expected = log_of(pulled(oracle()), pulls);
        let by_hand = log_of(by_hand(), pulls) == expected;
        let by_macro = log_of(rows(), pulls) == expected;
        println!("{pulls} pulls: by hand {by_hand}, generator! {by_macro}");
    }
}
// ANCHOR_END: oracle

/// All that happens when `machine` is pulled so many times, and then dropped.
fn log_of(mut machine: impl Iterator<Item = u32>, pulls: usize) -> Vec<String> {
    for _ in 0..pulls {
        note(format!("{:?}", machine.next()));
    }
    drop(machine);
    LOG.take()
}

thread_local! {
    static LOG: RefCell<Vec<String>> = RefCell::default();
    static ITEM: RefCell<Option<u32>> = RefCell::default();
}

fn note(event: String) {
    LOG.with_borrow_mut(|log| log.push(event));
}

/// Leaves the item for `pulled`, and suspends once.
async fn give(item: u32) {
    ITEM.set(Some(item));
    poll_fn(|_| match ITEM.with_borrow(Option::is_some) {
        true => Poll::Pending,
        false => Poll::Ready(()),
    })
    .await;
}

fn pulled(body: impl Future) -> impl Iterator<Item = u32> {
    let mut body = Box::pin(body);
    let pull = move || {
        let _ = body.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        ITEM.take()
    };
    std::iter::from_fn(pull).fuse()
}

generator!(
    fn rows() -> impl Iterator<Item = u32> {
        let _file = open("file");
        {
            let _lock = open("lock");
            yield 1;
        }
        yield 2;
    }
);

struct Rows {
    state: State,
    file: Option<Guard>,
    lock: Option<Guard>,
}

impl Iterator for Rows {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        match replace(&mut self.state, State::Done) {
            State::Start => {
                self.file = Some(open("file"));
                self.lock = Some(open("lock"));
                self.state = State::Yield1;
                return Some(1);
            }
            State::Yield1 => {
                self.lock = None;
                self.state = State::Yield2;
                return Some(2);
            }
            State::Yield2 => self.file = None,
            State::Done => {}
        }
        None
    }
}

fn by_hand() -> Rows {
    Rows {
        state: State::Start,
        file: None,
        lock: None,
    }
}

enum State {
    Start,
    Yield1,
    Yield2,
    Done,
}

struct Guard(&'static str);

fn open(name: &'static str) -> Guard {
    note(format!("open {name}"));
    Guard(name)
}

impl Drop for Guard {
    fn drop(&mut self) {
        note(format!("close {}", self.0));
    }
}
