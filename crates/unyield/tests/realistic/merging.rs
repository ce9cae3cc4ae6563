//! Several sequences into one.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap, HashMap, VecDeque};
use std::ops::Range;
use unyield::generator;

generator!(
    fn merge<T: Ord>(left: Vec<T>, right: Vec<T>) -> impl Iterator<Item = T> {
        let mut left = left.into_iter().peekable();
        let mut right = right.into_iter().peekable();
        while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
            if a <= b {
                yield left.next().unwrap();
            } else {
                yield right.next().unwrap();
            }
        }
        for rest in left.chain(right) {
            yield rest;
        }
    }
);

#[test]
fn merge_keeps_the_order() {
    let merged: Vec<_> = merge(vec![1, 4], vec![2, 3, 5, 6]).collect();
    assert_eq!(merged, [1, 2, 3, 4, 5, 6]);
}

generator!(
    fn merge_all<I>(mut sources: Vec<I>) -> impl Iterator<Item = I::Item>
    where
        I: Iterator,
        I::Item: Ord,
    {
        let mut heap = BinaryHeap::new();
        for (index, source) in sources.iter_mut().enumerate() {
            heap.extend(source.next().map(|item| Reverse((item, index))));
        }
        while let Some(Reverse((item, index))) = heap.pop() {
            let source = &mut sources[index];
            if let Some(next) = source.next() {
                heap.push(Reverse((next, index)));
            }
            yield item;
        }
    }
);

#[test]
fn merge_all_takes_the_smallest() {
    let merged: String = merge_all(vec!["ad".chars(), "".chars(), "bce".chars()]).collect();
    assert_eq!(merged, "abcde");
}

generator!(
    fn round_robin<'a, T>(
        mut queue: VecDeque<Box<dyn Iterator<Item = T> + 'a>>,
    ) -> impl Iterator<Item = T> {
        while let Some(mut source) = queue.pop_front() {
            if let Some(item) = source.next() {
                yield item;
                queue.push_back(source);
            }
        }
    }
);

#[test]
fn round_robin_outlasts_a_short_source() {
    let mut queue: VecDeque<Box<dyn Iterator<Item = u8>>> = VecDeque::new();
    queue.push_back(Box::new(1..4));
    queue.push_back(Box::new(std::iter::once(9)));
    assert_eq!(round_robin(queue).collect::<Vec<_>>(), [1, 9, 2, 3]);
}

generator!(
    fn changes(
        old: BTreeMap<String, u32>,
        new: BTreeMap<String, u32>,
    ) -> impl Iterator<Item = String> {
        let (mut old, mut new) = (old.into_iter(), new.into_iter());
        let (mut before, mut after) = (old.next(), new.next());
        loop {
            let order = match (&before, &after) {
                (None, None) => break,
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some((a, _)), Some((b, _))) => a.cmp(b),
            };
            match order {
                Ordering::Less => {
                    yield format!("-{}", before.unwrap().0);
                    before = old.next();
                }
                Ordering::Greater => {
                    let (name, _) = after.expect("compared above");
                    yield format!("+{name}");
                    after = new.next();
                }
                Ordering::Equal => {
                    if before != after
                        && let Some((name, version)) = after
                    {
                        yield format!("{name} is now {version}");
                    }
                    before = old.next();
                    after = new.next();
                }
            }
        }
    }
);

#[test]
fn changes_between_two_maps() {
    let map = |pairs: [(&str, u32); 3]| pairs.map(|(name, n)| (name.to_string(), n)).into();
    let old = map([("a", 1), ("b", 1), ("c", 1)]);
    let new = map([("b", 2), ("c", 1), ("d", 1)]);
    let found: Vec<_> = changes(old, new).collect();
    assert_eq!(found, ["-a", "b is now 2", "+d"]);
}

generator!(
    fn coalesce(mut ranges: Vec<Range<u32>>) -> impl Iterator<Item = Range<u32>> {
        ranges.sort_by_key(|range| range.start);
        let mut open: Option<Range<u32>> = None;
        for range in ranges {
            open = Some(match open {
                Some(current) if range.start <= current.end => {
                    current.start..current.end.max(range.end)
                }
                Some(current) => {
                    yield current;
                    range
                }
                None => range,
            });
        }
        if let Some(current) = open {
            yield current;
        }
    }
);

#[test]
fn overlapping_ranges_coalesce() {
    let found: Vec<_> = coalesce(vec![7..9, 1..3, 2..5]).collect();
    assert_eq!(found, [1..5, 7..9]);
}

generator!(
    fn join<'a>(
        users: &'a [(u32, &'a str)],
        orders: impl IntoIterator<Item = (u32, String)>,
    ) -> impl Iterator<Item = (&'a str, Option<String>)> {
        let mut by_user: HashMap<_, Vec<_>> = HashMap::new();
        for (user, order) in orders {
            by_user.entry(user).or_default().push(order);
        }
        for (id, name) in users {
            let found = by_user.remove(id).unwrap_or_default();
            if found.is_empty() {
                yield (*name, None);
            }
            for order in found.into_iter().rev() {
                yield (*name, Some(order));
            }
        }
    }
);

#[test]
fn a_left_join_keeps_users_without_orders() {
    let orders = [(2, "tea".to_string()), (2, "jam".to_string())];
    let rows: Vec<_> = join(&[(1, "ann"), (2, "bo")], orders).collect();
    let bo = |order: &str| ("bo", Some(order.to_string()));
    assert_eq!(rows, [("ann", None), bo("jam"), bo("tea")]);
}
