//! What the heapless lowering has rustc refuse by its types.

struct Letter;

impl Letter {
    fn post(self) {}
}

generator!(fn method_moves(letter: Letter) -> impl Iterator<Item = u8> {
    yield 1;
    letter.post();
});
generator!(fn pattern_moves(letter: Option<Letter>) -> impl Iterator<Item = u8> {
    yield 1;
    if let Some(letter) = letter { drop(letter); }
});
generator!(fn field_moves(pair: (Letter, Letter)) -> impl Iterator<Item = u8> {
    drop(pair.0);
    yield 1;
});
generator!(fn decided_by_a_later_line(bytes: &[u8]) -> impl Iterator<Item = u8> {
    let mut last = None;
    for &byte in bytes { yield byte; last = Some(byte); }
    drop(last);
});
generator!(fn decided_in_a_finally() -> impl Iterator<Item = u8> {
    let mut log = Vec::new();
    try { yield 1; } finally { log.push("left"); }
});
generator!(fn integer_decided_later() -> impl Iterator<Item = i32> {
    let key = 0;
    if cfg!(unix) { yield 1; std::hint::black_box(key); }
    yield key;
});
generator!(fn width_decided_later(rounds: u8) -> impl Iterator<Item = String> {
    let width = 2;
    for round in 0..rounds { yield String::new(); println!("{round:width$}"); }
    yield width.to_string();
});
generator!(fn width_behind_an_escape() -> impl Iterator<Item = u32> {
    let width = 2;
    if cfg!(unix) { yield 0; println!("{:1\x24}", 1, width); } else { drop(width); }
});
generator!(fn decided_by_another_arm() -> impl Iterator<Item = u8> {
    let unit = Default::default();
    match cfg!(unix) { true => unit, false => yield 1 }
});
generator!(fn borrowed_counter() -> impl Iterator<Item = u8> {
    let ref count = 3;
    if cfg!(unix) { yield 0; println!("{count}"); } else { yield *count; }
});
generator!(fn coerced_temporary(all: &[u8]) -> impl Iterator<Item = u8> {
    yield u8::clone(&all.first().unwrap());
});
generator!(fn negated_call() -> impl Iterator<Item = std::num::Wrapping<u8>> {
    yield -std::num::Wrapping(1);
});
generator!(fn right_side_is_read_first() -> impl Iterator<Item = u8> {
    let mut key = 1;
    if cfg!(unix) { yield 0; }
    (_, key, _) = (drop(key), 2, u8::clone(&key));
});
generator!(fn call_moves(make: impl FnOnce() -> u8) -> impl Iterator<Item = u8> {
    yield 1;
    yield make();
});
generator!(fn loop_over_view(line: String) -> impl Iterator<Item = char> {
    for letter in line.chars() { yield letter; }
});
generator!(fn view_across_yield(line: String) -> impl Iterator<Item = usize> {
    let word = line.trim();
    yield 0;
    yield word.len();
});
generator!(fn capitalised_binding() -> impl Iterator<Item = u8> {
    if let Some(Held) = Some(String::new()) { yield 1; }
});

generator!(fn binding_named_as_a_type() -> impl Iterator<Item = u8> {
    let String = Letter;
    yield 1;
});

generator!(fn capitalised_binding_in_a_macro() -> impl Iterator<Item = u8> {
    let mut Outer = Letter;
    format!("{:?}", { let Outer = Letter; drop(Outer) });
    yield 1;
});

macro_rules! with_statement {
    ($statement:stmt) => {
        generator!(fn statement_read_as_an_operand() -> impl Iterator<Item = u8> {
            let text = String::new();
            format!("{}", { $statement &text }.len());
            yield 1;
        });
    };
}

with_statement!(drop(0));

struct Wide<T>(T);

impl Clone for Wide<u8> { fn clone(&self) -> Self { *self } }
impl Copy for Wide<u8> {}

generator!(fn type_that_a_proof_would_sway() -> impl Iterator<Item = usize> {
    let wide = Wide(200);
    yield (wide.0 << 1) as usize;
});

mod renamed {
    type u32 = String;

    generator!(fn not_primitive(_text: u32) -> impl Iterator<Item = u8> {
        yield 1;
    });
}

macro_rules! with_own_local {
    ($parameter:ident => $value:expr) => {
        generator!(fn one_spelling($parameter: u8) -> impl Iterator<Item = u8> {
            for n in 0..2 { yield n + $value; }
        });
    };
}

with_own_local!(n => n * 10);

generator!(
    fn move_after_a_failure(text: String) -> impl Iterator<Item = Option<(u8, String)>> {
        yield Some((Some(1)?, text));
    }
    fn move_on_one_path(text: String) -> impl Iterator<Item = bool> {
        yield cfg!(unix) && Some(text).is_some();
    }
    fn move_in_each_round(mut text: String) -> impl Iterator<Item = u8> {
        while Some(text) != Some(String::new()) { text = String::new(); }
    }
    fn move_in_a_later_condition(text: String) -> impl Iterator<Item = u8> {
        if cfg!(unix) { panic!() } else if Some(text).is_some() { yield 2; }
    }
    fn decided_by_an_arm_that_moves(text: String) -> impl Iterator<Item = u8> {
        let unit = Default::default();
        match cfg!(unix) { true => unit, false => drop(text) }
    }
);
generator!(fn move_among_coerced_branches(text: String) -> impl Iterator<Item = u8> {
    match cfg!(unix) { true => &*String::leak(text), false => "" };
});
generator!(fn dead_move_in_a_finally(letter: Letter, is_broken: bool) -> impl Iterator<Item = u8> {
    try { yield 1; } finally { if is_broken { todo!(); drop(letter); } }
});

mod shadowing {
    macro_rules! cfg { ($test:ident) => { $test() }; }
    const fn enabled() -> bool { false }

    generator!(fn macro_that_reads_a_local() -> impl Iterator<Item = bool> {
        let enabled = bool::default;
        yield cfg!(enabled);
    });

    struct value;
    type Unit = value;

    generator!(fn item_with_a_name_of_the_macros(mut unit: Unit) -> impl Iterator<Item = u8> {
        yield 1;
        unit = std::convert::identity(unit);
    });
}
