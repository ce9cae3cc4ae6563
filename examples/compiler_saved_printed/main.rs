//! What `compiler_saved` prints, with a caller.
#![cfg_attr(rustfmt, rustfmt_skip)]

// after a sweep:
//   B1 needs []
//   B2 needs [n_1, total_1]
//   B3 needs [n_1, total_1]
//   B4 needs [n_2, total_1]
//   B5 needs [total_1]
// after a sweep:
//   B1 needs []
//   B2 needs [n_1, total_1]
//   B3 needs [n_1, total_1]
//   B4 needs [n_1, n_2, total_1]
//   B5 needs [total_1]
#[allow(unused_mut)]
fn squares(count: u32) -> impl Iterator<Item = u32> {
    // ANCHOR: states
    enum State {
        B1 {},
        B2 { n_1: u32, total_1: u32 },
        B3 { n_1: u32, total_1: u32 },
        B4 { n_1: u32, n_2: u32, total_1: u32 },
        B5 { total_1: u32 },
        Done {},
    }
    // ANCHOR_END: states
    let mut state = State::B1 {};
    std::iter::from_fn(move || {
        loop {
            match std::mem::replace(&mut state, State::Done {}) {
                State::B1 {} => {
                    let mut total_1: u32 = 0;
                    let mut n_1: u32 = 0;
                    state = State::B2 { n_1, total_1 };
                }
                State::B2 { mut n_1, mut total_1 } => {
                    if n_1 < count {
                        state = State::B3 { n_1, total_1 };
                    } else {
                        state = State::B5 { total_1 };
                    }
                }
                // ANCHOR: arms
                State::B3 { mut n_1, mut total_1 } => {
                    n_1 += 1;
                    let n_2: u32 = n_1 * n_1;
                    let item = n_2;
                    state = State::B4 { n_1, n_2, total_1 };
                    return Some(item);
                }
                State::B4 { mut n_1, mut n_2, mut total_1 } => {
                    total_1 += n_2;
                    state = State::B2 { n_1, total_1 };
                }
                // ANCHOR_END: arms
                State::B5 { mut total_1 } => {
                    let mean_1 = total_1 / count.max(1);
                    let item = mean_1;
                    state = State::Done {};
                    return Some(item);
                }
                State::Done {} => {
                    return None;
                }
            }
        }
    })
}
// 1: fn f() { let n = 1; println!("{n}"); }
//                                 ^ pass the local as an argument
// 1: fn f() { let (a, b) = (1, 2); yield a; }
//             ^ write `let name = value;`
// 1: fn f() { let n = 1; yield n; yield n; }
//                 ^ must be saved, so write its type

// ANCHOR: main
fn main() {
    println!("{:?}", squares(4).collect::<Vec<_>>());
}
// ANCHOR_END: main
