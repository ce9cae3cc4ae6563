//! Grouping items into batches, runs and windows.

use std::collections::VecDeque;
use unyield::generator;

generator!(
    fn batches<I: IntoIterator>(items: I, size: usize) -> impl Iterator<Item = Vec<I::Item>> {
        assert!(size > 0, "a batch of {size} holds nothing");
        let mut batch = Vec::with_capacity(size);
        for item in items {
            batch.push(item);
            if batch.len() == size {
                yield batch;
                batch = Vec::with_capacity(size);
            }
        }
        if !batch.is_empty() {
            yield batch;
        }
    }
);

#[test]
fn the_last_batch_may_be_short() {
    let found: Vec<_> = batches(1..=5, 2).collect();
    assert_eq!(found, [vec![1, 2], vec![3, 4], vec![5]]);
}

generator!(
    fn group_by<T, K: PartialEq>(
        items: impl Iterator<Item = T>,
        key_of: impl Fn(&T) -> K,
    ) -> impl Iterator<Item = (K, Vec<T>)> {
        let mut current: Option<(K, Vec<T>)> = None;
        for item in items {
            let key = key_of(&item);
            match &mut current {
                Some((open, group)) if *open == key => group.push(item),
                _ => {
                    if let Some(finished) = current.replace((key, vec![item])) {
                        yield finished;
                    }
                }
            }
        }
        if let Some(last) = current {
            yield last;
        }
    }
);

#[test]
fn neighbours_with_one_key_are_grouped() {
    let found: Vec<_> = group_by([1, 3, 2, 5].into_iter(), |n| n % 2).collect();
    assert_eq!(found, [(1, vec![1, 3]), (0, vec![2]), (1, vec![5])]);
}

generator!(
    fn run_lengths<T: PartialEq>(
        mut items: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = (T, usize)> {
        let Some(mut previous) = items.next() else {
            return;
        };
        let mut count = 1;
        for item in items {
            if item == previous {
                count += 1;
            } else {
                yield (previous, count);
                (previous, count) = (item, 1);
            }
        }
        yield (previous, count);
    }
);

#[test]
fn run_lengths_of_letters() {
    let found: Vec<_> = run_lengths("aabccc".chars()).collect();
    assert_eq!(found, [('a', 2), ('b', 1), ('c', 3)]);
}

generator!(
    fn moving_median<const N: usize>(samples: &[f64]) -> impl Iterator<Item = f64> + Clone {
        let mut window = VecDeque::with_capacity(N);
        for &sample in samples {
            window.push_back(sample);
            if window.len() < N {
                continue;
            }
            let mut sorted: Vec<f64> = window.iter().copied().collect();
            sorted.sort_by(f64::total_cmp);
            let middle = &sorted[N / 2];
            yield *middle;
            window.pop_front();
        }
    }
);

#[test]
fn a_moving_median_can_be_cloned_part_way() {
    let mut medians = moving_median::<3>(&[1.0, 9.0, 2.0, 8.0, 3.0]);
    assert_eq!(medians.next(), Some(2.0));
    assert_eq!(medians.clone().collect::<Vec<_>>(), [8.0, 3.0]);
    assert_eq!(medians.count(), 2);
}

generator!(
    fn wrap(text: &str, width: usize) -> impl Iterator<Item = String> {
        let fits = move |line: &str, word: &str| line.len() + 1 + word.len() <= width;
        let mut line = String::new();
        for word in text.split_whitespace() {
            if line.is_empty() {
                line = word.to_string();
            } else if fits(&line, word) {
                line = line + " " + word;
            } else {
                yield format!("{line:<width$}|");
                line = word.into();
            }
        }
        yield format!("{line:<width$}|");
    }
);

#[test]
fn wrapped_lines_are_padded() {
    let lines: Vec<_> = wrap("one two three", 8).collect();
    assert_eq!(lines, ["one two |", "three   |"]);
}

generator!(
    fn packets(messages: Vec<String>, limit: usize) -> impl Iterator<Item = Box<[u8]>> {
        let mut messages = messages.into_iter().peekable();
        while messages.peek().is_some() {
            let mut packet = Vec::new();
            let mut append = |text: &str| {
                packet.push(text.len() as u8);
                packet.extend_from_slice(text.as_bytes());
                packet.len()
            };
            for message in messages.by_ref() {
                if append(&message) >= limit {
                    break;
                }
            }
            yield packet.into_boxed_slice();
        }
    }
);

#[test]
fn packets_close_at_the_limit() {
    let messages = ["a", "bc", "d"].map(String::from).to_vec();
    let found: Vec<_> = packets(messages, 4).map(Vec::from).collect();
    assert_eq!(found, [&b"\x01a\x02bc"[..], b"\x01d"]);
}
