//! The heapless lowering takes a name only if it means what it seems to.

macro_rules! println {
    () => { () };
}

generator!(fn redefined() -> impl Iterator<Item = u8> {
    println!();
    yield 1;
});

mod in_a_guard {
    macro_rules! concat {
        () => { true };
    }

    generator!(fn guarded() -> impl Iterator<Item = bool> {
        yield matches!(1, _ if concat!());
    });
}

mod only_sometimes {
    macro_rules! cfg {
        (unix) => { true };
        ($local:ident) => { $local.is_empty() };
    }

    generator!(fn second_call(text: String) -> impl Iterator<Item = bool> {
        yield cfg!(unix);
        yield cfg!(text);
    });
}

mod returning {
    macro_rules! panic {
        (softly) => { () };
        ($($message:literal)?) => { loop {} };
    }

    generator!(fn goes_on(fails: bool) -> impl Iterator<Item = u8> {
        if fails { panic!(softly); }
        yield 1;
    });
}

mod constant {
    const one: Option<u8> = Some(1);

    generator!(fn later_alternative() -> impl Iterator<Item = u8> {
        if let None | one = Some(1) { yield 1; }
    });
}
