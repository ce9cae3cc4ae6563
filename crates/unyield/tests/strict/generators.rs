struct Guard(u32);

impl Drop for Guard {
    fn drop(&mut self) {}
}

impl Guard {
    fn finish(self) -> u32 {
        self.0
    }
}

generator!(
    fn moves(guard: Guard, pair: (Guard, u32), text: &str) -> impl Iterator<Item = u32> {
        let length = text.len();
        let (first, _) = { pair };
        yield { guard }.finish();
        if length > 0 {
            yield first.0;
        }
    }

    fn everything(_: u8, words: &[&str], closed: &mut bool) -> impl Iterator<Item = Option<u32>> {
        try {
            for (_, word) in (0..2).zip(words) {
                if word.is_empty() {
                    continue;
                }
                yield Some(word.parse().ok()?);
            }
        } finally {
            *closed = true;
        }
    }
);

generator!(
    #[fallible]
    fn countdown(mut count: u8, _: u8) -> impl Iterator<Item = Option<u8>> + Send {
        try {
            loop {
                count = count.checked_sub(1)?;
                yield Some(count);
            }
        } finally {
            let _ = count.checked_add(1);
        }
    }

    fn with_value(mut count: u8) -> impl Iterator<Item = u8> {
        let first: u8 = try { count } finally { count += 1 };
        yield first + count;
    }

    fn endless() -> impl Iterator<Item = ()> {
        try {
            loop {
                yield;
            }
        } finally {
            let _last = Guard(0);
        }
    }
);

#[test]
fn generators_work_in_a_strict_crate() {
    assert!(moves(Guard(1), (Guard(2), 0), "abc").eq([1, 2]));
    let mut closed = false;
    assert!(everything(0, &["1", "x"], &mut closed).eq([Some(1), None]));
    assert!(closed);
    assert!(with_value(1).eq([3]));
    assert!(countdown(1, 0).eq([Some(0), None]));
    assert_eq!(endless().take(3).count(), 3);
}
