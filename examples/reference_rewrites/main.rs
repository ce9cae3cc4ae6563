//! Four bodies that the heapless lowering refused, written so that it takes them.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

struct User {
    name: String,
}

// ANCHOR: allowed
generator!(
    #[heapless]
    fn bytes(text: String) -> impl Iterator<Item = Vec<u8>> {
        yield { text }.into_bytes(); // The braces show the move.
    }

    #[heapless]
    fn names(user: User) -> impl Iterator<Item = String> {
        let User { name } = { user }; // Move all of it, then take it apart.
        yield name;
    }

    #[heapless]
    fn seconds(text: String) -> impl Iterator<Item = bool> {
        let has_second = {
            let mut words = text.split(' '); // This borrower ends with its block.
            words.nth(1).is_some()
        };
        yield has_second;
    }

    #[heapless]
    fn sums(n: u32) -> impl Iterator<Item = u32> {
        let part: u32 = {
            yield 0; // A block that yields can be the value of a `let` with a type.
            1
        };
        yield n + part;
    }
);
// ANCHOR_END: allowed

fn main() {
    let name = "Ada".to_owned();
    println!("{:?}", bytes(name.clone()).collect::<Vec<_>>());
    println!("{:?}", names(User { name }).collect::<Vec<_>>());
    println!("{:?}", seconds("a b".to_owned()).collect::<Vec<_>>());
    println!("{:?}", sums(2).collect::<Vec<_>>());
}
