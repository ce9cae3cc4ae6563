//! A machine cannot hold a machine of its own type by value.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use unyield::generator;

// ANCHOR: walk
struct Node {
    name: &'static str,
    children: Vec<Node>,
}

generator!(
    fn walk(node: &Node) -> impl Iterator<Item = &str> {
        yield node.name;
        for child in &node.children {
            for name in walk(child) {
                yield name;
            }
        }
    }
);
// ANCHOR_END: walk

fn main() {
    let root = Node {
        name: "book",
        children: Vec::new(),
    };
    for name in walk(&root) {
        println!("{name}");
    }
}
