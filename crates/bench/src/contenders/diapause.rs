//! The generators of unyield.rs, with the written types that diapause needs.

use std::iter::Enumerate;
use std::str::Bytes;

use crate::inputs::{Node, TABLE, Table, Window};

#[diapause::coroutine(yield = u64)]
pub fn evens(count: u64) {
    for i in 0u64..count {
        yield_!(i * 2);
    }
}

#[diapause::coroutine(yield = u64)]
pub fn nested(side: u64) {
    for row in 0u64..side {
        for column in 0u64..row {
            if (row ^ column) & 3 != 0 {
                yield_!(row * column);
            }
        }
    }
}

#[diapause::coroutine(yield = &'static str)]
pub fn words(text: &'static str) {
    let mut start: usize = 0;
    let bytes: Enumerate<Bytes<'static>> = text.bytes().enumerate();
    for (position, byte) in bytes {
        let index: usize = position;
        if byte == b' ' {
            if start < index {
                yield_!(&text[start..index]);
            }
            start = index + 1;
        }
    }
    if start < text.len() {
        yield_!(&text[start..]);
    }
}

/// diapause refuses to save a local whose written type starts with `&`.
type Link = &'static Node;

#[diapause::coroutine(yield = u64)]
pub fn tree(root: Link) {
    let mut stack: Vec<Link> = vec![root];
    while let Some(top) = stack.pop() {
        let node: Link = top;
        yield_!(node.value);
        stack.extend(node.children.iter().rev());
    }
}

#[diapause::coroutine(yield = u64)]
pub fn triples(count: u64) {
    for i in 0u64..count {
        yield_!(i * 3);
    }
}

#[diapause::coroutine(yield = u64)]
pub fn sift<I: Iterator<Item = u64>>(source: I) {
    for number in source {
        if number & 6 != 0 {
            yield_!(number);
        }
    }
}

#[diapause::coroutine(yield = u64)]
pub fn totals<I: Iterator<Item = u64>>(source: I) {
    let mut total: u64 = 0;
    for number in source {
        total += number;
        yield_!(total);
    }
}

#[diapause::coroutine(yield = u64)]
pub fn four(seed: u64) {
    yield_!(seed);
    yield_!(seed + 1);
    yield_!(seed * 3);
    yield_!(seed ^ 5);
}

#[diapause::coroutine(yield = u64)]
pub fn branches(count: u64) {
    for i in 0u64..count {
        if i & 3 == 0 {
            yield_!(i * i);
        } else {
            yield_!(i + 7);
        }
    }
    for i in 0u64..count {
        yield_!(count - i);
    }
}

#[diapause::coroutine(yield = u64)]
pub fn array(count: u64) {
    let mut table: Table = [0; TABLE];
    let end: usize = count as usize;
    for i in 0usize..end {
        table[i * 7 % TABLE] += i as u32;
        yield_!(u64::from(table[i * 13 % TABLE]));
    }
}

#[diapause::coroutine(yield = u64)]
pub fn window(count: u64) {
    let mut window: Window = Window::EMPTY;
    for i in 0u64..count {
        window.push(i ^ 0x55);
        if window.is_full() {
            yield_!(window.sum);
        }
    }
    yield_!(window.peak);
}
