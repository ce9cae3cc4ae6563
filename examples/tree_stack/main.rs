//! A tree walk in one machine, with a stack of the nodes still to visit.
//! Needs: cargo add unyield --path <checkout>/crates/unyield

use std::fmt;
use unyield::generator;

struct Node {
    name: &'static str,
    children: Vec<Node>,
}

/// Shows the name alone, so that a stack of nodes is short enough to read.
impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

// ANCHOR: walk
generator!(
    fn walk(root: &Node) -> impl Iterator<Item = &str> {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            yield node.name;
            stack.extend(node.children.iter().rev());
        }
    }
);
// ANCHOR_END: walk

fn node<const N: usize>(name: &'static str, children: [Node; N]) -> Node {
    let children = children.into();
    Node { name, children }
}

fn main() {
    let src = node("src", [node("one.md", []), node("two.md", [])]);
    let theme = node("theme", [node("site.css", [])]);
    let root = node("book", [src, theme]);
    for name in walk(&root) {
        println!("{name}");
    }
}
