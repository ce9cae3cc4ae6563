//! Every iterator is also `IntoIterator`, so a `for` loop can carry on where another stopped.

fn main() {
    // ANCHOR: loops
    let mut cursor = ["red", "green", "blue"].into_iter();
    for colour in &mut cursor {
        println!("first loop: {colour}");
        if colour == "green" {
            break;
        }
    }
    for colour in cursor {
        println!("second loop: {colour}");
    }
    // ANCHOR_END: loops
}
