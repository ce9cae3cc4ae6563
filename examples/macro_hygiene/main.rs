//! A name that a macro writes is not the name that its caller writes, however it is spelt.

// ANCHOR: hygiene
macro_rules! in_state_one {
    ($code:expr) => {{
        let state = 1;
        println!("the macro's state is {state}");
        $code
    }};
}

fn main() {
    let state = "Ohio";
    in_state_one!(println!("the caller's state is {state}"));
}
// ANCHOR_END: hygiene
