//! Walks and searches.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;
use unyield::generator;

type Graph = BTreeMap<char, Vec<(char, u32)>>;

fn diamond() -> Graph {
    Graph::from([
        ('a', vec![('b', 5), ('c', 1)]),
        ('b', vec![('d', 1)]),
        ('c', vec![('b', 1), ('d', 7)]),
        ('d', vec![]),
    ])
}

generator!(
    fn breadth_first(graph: &Graph, start: char) -> impl Iterator<Item = (char, usize)> {
        let mut seen = HashSet::from([start]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((node, depth)) = queue.pop_front() {
            yield (node, depth);
            let unseen = graph[&node].iter().filter(|(next, _)| seen.insert(*next));
            queue.extend(unseen.map(|&(next, _)| (next, depth + 1)));
        }
    }
);

#[test]
fn breadth_first_gives_depths() {
    let found: Vec<_> = breadth_first(&diamond(), 'a').collect();
    assert_eq!(found, [('a', 0), ('b', 1), ('c', 1), ('d', 2)]);
}

generator!(
    fn cheapest_routes(graph: &Graph, start: char) -> impl Iterator<Item = (u32, String)> {
        let mut settled = HashSet::new();
        let mut frontier = BinaryHeap::new();
        frontier.push((Reverse(0), start, start.to_string()));
        while let Some((Reverse(cost), node, route)) = frontier.pop() {
            if !settled.insert(node) {
                continue;
            }
            for (next, step) in graph.get(&node).into_iter().flatten() {
                frontier.push((Reverse(cost + step), *next, format!("{route}{next}")));
            }
            yield (cost, route);
        }
    }
);

#[test]
fn cheapest_routes_come_first() {
    let graph = diamond();
    let (costs, routes): (Vec<_>, Vec<_>) = cheapest_routes(&graph, 'a').unzip();
    assert_eq!(costs, [0, 1, 2, 3]);
    assert_eq!(routes, ["a", "ac", "acb", "acbd"]);
}

generator!(
    fn build_order(
        mut needs: BTreeMap<String, Vec<String>>,
    ) -> impl Iterator<Item = Result<String, Vec<String>>> {
        while !needs.is_empty() {
            let ready = needs.iter().find(|(_, missing)| missing.is_empty());
            let Some((name, _)) = ready else {
                yield Err(needs.into_keys().collect());
                return;
            };
            let name = name.clone();
            needs.remove(&name);
            yield Ok(name.clone());
            for missing in needs.values_mut() {
                missing.retain(|other| *other != name);
            }
        }
    }
);

#[test]
fn build_order_reports_a_cycle() {
    let needs = [("app", "lib"), ("lib", ""), ("x", "x")].map(|(name, needs)| {
        let needs = needs.split_whitespace().map(String::from).collect();
        (name.to_string(), needs)
    });
    let order: Vec<_> = build_order(needs.into()).collect();
    let cycle = Err(vec!["x".to_string()]);
    assert_eq!(order, [Ok("lib".into()), Ok("app".into()), cycle]);
}

enum Entry {
    File(&'static str),
    Folder(&'static str, Vec<Entry>),
}

generator!(
    fn files(entry: &Entry, parent: PathBuf) -> impl Iterator<Item = PathBuf> {
        match entry {
            Entry::File(name) => yield parent.join(name),
            Entry::Folder(name, _) if name.starts_with('.') => {}
            Entry::Folder(name, children) => {
                let here = parent.join(name);
                for child in children {
                    let below: Box<dyn Iterator<Item = _>> = Box::new(files(child, here.clone()));
                    for path in below {
                        yield path;
                    }
                }
            }
        }
    }
);

#[test]
fn files_skip_hidden_folders() {
    let hidden = Entry::Folder(".git", vec![Entry::File("HEAD")]);
    let source = Entry::Folder("src", vec![Entry::File("lib.rs")]);
    let root = Entry::Folder("app", vec![hidden, source, Entry::File("README")]);
    let found: Vec<_> = files(&root, PathBuf::new()).collect();
    assert_eq!(found, ["app/src/lib.rs", "app/README"].map(PathBuf::from));
}

struct Scope {
    name: String,
    parent: Option<Rc<RefCell<Scope>>>,
}

generator!(
    fn enclosing(scope: Rc<RefCell<Scope>>) -> impl Iterator<Item = String> {
        let mut next = Some(scope);
        while let Some(scope) = next {
            let name = {
                let scope = scope.borrow();
                next = scope.parent.clone();
                scope.name.clone()
            };
            yield name;
        }
    }
);

#[test]
fn enclosing_scopes_from_the_inside_out() {
    let scope = |name: &str, parent| {
        let name = name.to_string();
        Rc::new(RefCell::new(Scope { name, parent }))
    };
    let inner = scope("block", Some(scope("function", None)));
    assert_eq!(enclosing(inner).collect::<Vec<_>>(), ["block", "function"]);
}

generator!(
    #[allow(clippy::mut_range_bound)] // The loop is left at once.
    fn queens(size: usize) -> impl Iterator<Item = Vec<usize>> {
        fn is_safe(placed: &[usize], column: usize) -> bool {
            let mut rows = placed.iter().rev().zip(1..);
            rows.all(|(&other, distance)| other != column && other.abs_diff(column) != distance)
        }
        let mut placed = Vec::new();
        let mut from = 0;
        'search: loop {
            if placed.len() == size {
                yield placed.clone();
            } else {
                for column in from..size {
                    if is_safe(&placed, column) {
                        placed.push(column);
                        from = 0;
                        continue 'search;
                    }
                }
            }
            from = match placed.pop() {
                Some(column) => column + 1,
                None => return,
            };
        }
    }
);

#[test]
fn four_queens_have_two_solutions() {
    assert_eq!(queens(4).collect::<Vec<_>>(), [[1, 3, 0, 2], [2, 0, 3, 1]]);
}
