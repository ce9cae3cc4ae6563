//! `Option` nests, so a missing item is never mistaken for the end.

fn main() {
    // ANCHOR: chord
    let frets = [Some(3), None, Some(3), Some(4), Some(3), None];
    let mut chord = frets.into_iter();
    loop {
        match chord.next() {
            Some(Some(fret)) => println!("fret {fret}"),
            Some(None) => println!("muted"),
            None => break,
        }
    }
    println!("end of chord");
    // ANCHOR_END: chord
}
