//! An `async fn` driven by a plain loop, with no runtime and no thread.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

// ANCHOR: tea
async fn tea() -> &'static str {
    println!("  boil");
    pause().await;
    println!("  steep");
    pause().await;
    println!("  pour");
    "tea"
}

fn main() {
    let mut context = Context::from_waker(Waker::noop());
    let mut future = pin!(tea());
    println!("called tea()");
    for _ in 0..3 {
        println!("{:?}", future.as_mut().poll(&mut context));
    }
}
// ANCHOR_END: tea

// ANCHOR: pause
struct Pause {
    paused: bool,
}

fn pause() -> Pause {
    Pause { paused: false }
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        if self.paused {
            return Poll::Ready(());
        }
        self.paused = true;
        context.waker().wake_by_ref(); // "poll me again as soon as you like"
        Poll::Pending
    }
}
// ANCHOR_END: pause
