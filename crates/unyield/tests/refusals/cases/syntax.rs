//! What the heapless lowering refuses by its syntax.

fn check() -> Option<bool> { Some(true) }

generator!(
    fn yield_in_an_operand(mut total: u8) -> impl Iterator<Item = u8> { total += { yield total; 1 }; }
    fn yield_in_a_macro() -> impl Iterator<Item = u8> { println!("{:?}", yield 1); }
    fn yield_in_a_guard() -> impl Iterator<Item = u8> { match 1 { _ if { yield 2; true } => {} _ => {} } }
    fn yield_in_an_untyped_let() -> impl Iterator<Item = u8> { let _untyped = { yield 3; 1 }; }
    fn try_in_a_condition() -> impl Iterator<Item = u8> { if try { true } finally {} {} }

    fn failure_in_a_guard() -> impl Iterator<Item = Option<u8>> { match 1 { _ if check()? => {} _ => {} } }
    fn failure_on_the_left(mut totals: [u8; 2]) -> impl Iterator<Item = Option<u8>> {
        totals[usize::from(check()?)] += 1;
    }
);

generator!(fn closures() -> impl Iterator<Item = u8> {
    check().map(|is| !is);
    let _future = async {};
    yield const { || 1 }();
});
generator!(fn try_in_finally() -> impl Iterator<Item = u8> {
    try { yield 1; } finally { try {} finally {} }
});

generator!(fn dead_code() -> impl Iterator<Item = u8> {
    return;
    yield 1;
});

generator!(fn dead_assignment(is_broken: bool) -> impl Iterator<Item = u8> {
    let mut number = 1;
    if is_broken { number = u8::max(todo!(), 0); }
});

generator!(fn late_value() -> impl Iterator<Item = u8> {
    let number: u8;
    number = 2;
    yield number;
});

generator!(fn borrows(all: Vec<u8>) -> impl Iterator<Item = u8> {
    let borrowed = &all;
    for number in &all { yield *number; }
    yield borrowed[0];
});

generator!(fn chain() -> impl Iterator<Item = u8> {
    if let Some(_) = check() && let Some(_) = check() { yield 1; }
});

generator!(fn labels() -> impl Iterator<Item = u8> {
    'rows: for _ in 0..2 { 'rows: for _ in 0..2 { yield 1; break 'rows; } }
});

macro_rules! one { () => { 1 }; }

generator!(fn opaque() -> impl Iterator<Item = u8> {
    const TWO: u8 = 2;
    #[cfg(test)]
    yield TWO;
    yield one!();
    let _ = dbg!(1);
    let _ = std::pin::pin!(1);
});

generator!(fn macro_configured_away() -> impl Iterator<Item = usize> {
    yield [#[cfg(any())] matches!(1, 1), false].len();
    #[cfg(any())]
    line!();
});

macro_rules! assigning {
    ($local:ident, $place:expr) => {
        generator!(fn assignment_or_name(mut $local: u8) -> impl Iterator<Item = String> {
            yield format!("{:?}", $place = 2);
        });
    };
}

assigning!(x, x);

/// Doubles the statements once for each token in the brackets.
macro_rules! doubled {
    ($name:ident [] $($statements:tt)*) => {
        generator!(fn $name() -> impl Iterator<Item = u8> { $($statements)* yield 0; });
    };
    ($name:ident [$_:tt $($times:tt)*] $($statements:tt)*) => {
        doubled!($name [$($times)*] $($statements)* $($statements)*);
    };
}

doubled!(too_many_locals [2 4 8 16 32 64 128] let _text = String::new(););
doubled!(too_many_yields [2 4 8 16 32 64 128 256] yield 1;);

generator!(
    fn taken_apart((first, _): (u8, u8)) -> impl Iterator<Item = u8> {
        yield first;
    }

    fn discarded(is_first: bool) -> impl Iterator<Item = u8> {
        match is_first { true => yield 1, false => return };
    }

    fn pointer(number: u8) -> impl Iterator<Item = u8> {
        yield unsafe { *&raw const number };
    }

    unsafe fn unchecked() -> impl Iterator<Item = u8> {}

    fn two_after_the_rest(words: [String; 3]) -> impl Iterator<Item = usize> {
        let [.., first, second] = { words };
        yield first.len() + second.len();
    }

    fn jump_on_the_left(is_last: bool, mut cells: [u8; 1]) -> impl Iterator<Item = u8> {
        loop { cells[if is_last { break } else { 0 }] += 1; yield cells[0]; }
    }

    fn half_typed(is_first: bool) -> impl Iterator<Item = u8> {
        let _unused: _ = if is_first { yield 1; 200 } else { 5_u8 };
    }
);
generator!(fn hidden_item() -> impl Iterator<Item = impl Copy> {
    yield 1;
});
generator!(fn borrowed_branch() -> impl Iterator<Item = u8> {
    let ref one: u8 = if cfg!(unix) { yield 0; 1 } else { 2 };
});
generator!(#[fallible] fn outcome_of_a_break(code: u8) -> impl Iterator<Item = Result<u8, u8>> {
    loop { if code > 0 { break Err(code); } yield Ok(0); break Ok(()); }
});
generator!(#[fallible] fn outcome_of_a_branch() -> impl Iterator<Item = Result<u8, u8>> {
    'body: { if cfg!(unix) { Err(1) } else { yield Ok(0); Ok(()) } }
});
generator!(#[fallible] fn outcome_beside_a_unit() -> impl Iterator<Item = Result<u8, u8>> {
    if cfg!(unix) { yield Ok(0) } else { Default::default() }
});
generator!(fn value_after_else(is_fine: bool) -> impl Iterator<Item = u8> {
    let true = is_fine else { yield 0; std::process::abort() };
});
generator!(fn block_that_fills_a_slot(mut kept: Option<String>) -> impl Iterator<Item = (u8, u8)> {
    yield (1, if cfg!(unix) { kept = None; 2 } else { 3 });
});
generator!(fn match_under_a_sign(all: Option<String>) -> impl Iterator<Item = Option<bool>> {
    yield Some(!match { all } { text => text.as_ref()?.is_empty() });
});
generator!(fn block_that_returns(is_over: bool) -> impl Iterator<Item = u8> {
    yield 1 + { if is_over { return; } 2 };
});
generator!(fn half_written_type(mut kept: Option<String>) -> impl Iterator<Item = u8> {
    let _one: &_ = if cfg!(unix) { kept = None; "one" } else { "two" };
});
generator!(fn half_written_type_of_a_block() -> impl Iterator<Item = u8> {
    let _one: &_ = { "one" };
});
generator!(fn block_as_an_argument(mut all: Vec<u8>) -> impl Iterator<Item = u8> {
    all.push({ 1 });
});
generator!(fn block_in_a_tuple() -> impl Iterator<Item = (u8, u8)> {
    yield (1, { 2 });
});
generator!(fn saved_among_coerced_branches() -> impl Iterator<Item = Option<u8>> {
    let ref _name: &str = if let Some(_kept) = Some(String::new()) { check()?; "a" } else { "b" };
});
generator!(fn tuple_assigned_in_a_tail(mut pair: (String, u8)) -> impl Iterator<Item = u8> {
    if cfg!(unix) { pair = (String::new(), 1) }
});
generator!(fn typed_by_a_break(is_over: bool) -> impl Iterator<Item = u8> {
    let _one = 'one: { if cfg!(unix) { break 'one 1; } if is_over { return; } 2 };
});
