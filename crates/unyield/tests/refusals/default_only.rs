//! What the default lowering must not let through.

#![allow(warnings)]

macro_rules! declare { ($name:ident) => { let $name = 7_u8; }; }
macro_rules! show { ($value:expr) => { println!("{:?}", $value) }; }
macro_rules! bail { () => { return Err(()) }; }
macro_rules! same { ($value:expr) => { $value }; }
macro_rules! bind { ($name:ident) => { $name }; }
macro_rules! leave { () => { return }; }

unyield::generator!(
    fn lends_a_local(line: String) -> impl Iterator<Item = &'static str> {
        yield line.as_str();
    }

    fn not_send() -> impl Iterator<Item = u8> + Send {
        let shared = std::rc::Rc::new(1);
        yield *shared;
    }

    fn not_fallible() -> impl Iterator<Item = Result<u8, ()>> {
        bail!();
    }

    fn hidden_return_in_finally() -> impl Iterator<Item = u8> {
        try {} finally { leave!(); }
    }

    fn macro_hides_shared_local(mut x: u8) -> impl Iterator<Item = u8> {
        try { declare!(x); yield x; } finally { x += 1; }
    }

    fn macro_names_shared_local(mut seen: Vec<u8>) -> impl Iterator<Item = u8> {
        try { seen.push(1); show!(seen); } finally { seen.clear(); }
    }

    fn pattern_on_a_macro(mut index: usize, mut cells: [u8; 2]) -> impl Iterator<Item = u8> {
        try { let ref mut cell = cells[same!(index)]; *cell += 1; } finally { index += 1; }
    }

    fn pattern_macro_hides_shared_local(mut x: u8) -> impl Iterator<Item = usize> {
        try { x += 1; let bind!(x) = &5_u8; yield size_of_val(&x); } finally { x += 1; }
    }

    fn namesake(mut text: String) -> impl Iterator<Item = u8> {
        try { text.push('a'); } finally { fn text() {} drop(text); }
        yield 1;
    }

    fn omitted_let(mut cells: [u8; 1]) -> impl Iterator<Item = u8> {
        try { cells[0] += 1; #[cfg(any())] let cells = [7]; yield cells[0]; } finally { cells[0] = 0; }
    }
);

macro_rules! with_two_of_one_name {
    ($older:ident) => {
        unyield::generator!(fn not_the_youngest() -> impl Iterator<Item = u8> {
            let mut $older = String::new();
            let mut text = String::new();
            try { $older.push('a'); yield 1; } finally { $older.clear(); }
        });
    };
}

with_two_of_one_name!(text);

macro_rules! declare {
    ($name:ident) => { let $name = String::new(); };
}

unyield::generator!(fn hidden_from_the_move(text: String) -> impl Iterator<Item = usize> {
    try { yield text.len(); } finally { declare!(text); drop(text); }
    yield 0;
});

unyield::generator!(fn pointed_elsewhere(all: &mut [(&'static str,)]) -> impl Iterator<Item = u8> {
    for one in all {
        try { one.0 = "new"; yield 1; } finally { one.0.len(); }
    }
});

unyield::generator!(fn reborrowed_field(job: (&mut (&'static str,),)) -> impl Iterator<Item = u8> {
    try { std::mem::take::<(_,)>(job.0); yield 1; } finally { (job.0).0.len(); }
});

unyield::generator!(fn read_by_own_macro(mut rest: &'static str) -> impl Iterator<Item = u8> {
    macro_rules! left { () => { rest.len() }; }
    try { rest = &rest[1..]; yield 1; } finally { left!(); }
});

macro_rules! variable {
    ($name:ident = $value:expr) => { let mut $name = $value; };
}

unyield::generator!(fn declared_by_a_macro() -> impl Iterator<Item = u8> {
    variable!(rest = "abc");
    try { rest = &rest[1..]; yield 1; } finally { rest.len(); }
});

unyield::generator!(fn seems_hidden(mut rest: &'static str) -> impl Iterator<Item = u8> {
    try { rest = ""; yield 1; } finally { #[cfg(any())] let rest = "a"; rest.len(); }
});

unyield::generator!(fn field_seems_hidden(mut pair: (u8, &'static str)) -> impl Iterator<Item = u8> {
    try { yield pair.0; #[cfg(any())] let mut pair = (0, ""); pair.1 = ""; } finally { pair.1.len(); }
});

macro_rules! with_own_rest {
    ($rest:ident) => {
        unyield::generator!(fn hygiene(mut $rest: &'static str) -> impl Iterator<Item = u8> {
            try { $rest = ""; yield 1; } finally { let rest = 0; $rest.len(); }
        });
    };
}

with_own_rest!(rest);

unyield::generator!(fn own_macro_reaches_past(mut rest: &'static str) -> impl Iterator<Item = u8> {
    macro_rules! left { () => { rest.len() }; }
    try { rest = ""; yield 1; } finally { let rest = 0; left!(); }
});

struct Total(u8);

impl Total {
    unyield::generator!(
        fn moved_field(&mut self) -> impl Iterator<Item = u8> {
            try { (1..3).for_each(move |n| self.0 += n); } finally { self.0 += 1; }
        }
    );
}

fn main() {}
