//! Bytes allocated while filling a `HashSet`, with and without a `Vec` in between.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::HashSet;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use unyield::generator;

const COUNT: u32 = 100_000;

generator!(
    fn yielded(distinct: u32) -> impl Iterator<Item = u32> {
        for i in 0..COUNT {
            yield i % distinct;
        }
    }
);

fn listed(distinct: u32) -> Vec<u32> {
    (0..COUNT).map(|i| i % distinct).collect()
}

fn main() {
    println!("{:<18} {:>10} {COUNT:>10}", "distinct values", 10);
    // ANCHOR: callers
    report("list", |distinct| listed(distinct).into_iter().collect());
    report("yield", |distinct| yielded(distinct).collect());
    report("yield, sized set", |distinct| {
        let mut set = HashSet::with_capacity(distinct as usize);
        set.extend(yielded(distinct));
        set
    });
    // ANCHOR_END: callers
}

fn report(name: &str, fill: fn(u32) -> HashSet<u32>) {
    let [few, many] = [10, COUNT].map(|distinct| {
        let before = ALLOCATED.load(Relaxed);
        black_box(fill(distinct));
        match ALLOCATED.load(Relaxed) - before {
            ..1000 => "under 1 kB".to_string(),
            bytes => format!("{:.1} MB", bytes as f64 / 1e6),
        }
    });
    println!("{name:<18} {few:>10} {many:>10}");
}

static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, with a running total of the bytes asked for.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request is passed on to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
