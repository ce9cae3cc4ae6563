//! The kinds of local, and what a statement can do with each.
//!
//! In a template, `$` is the local and `#` is a new number.

#[derive(PartialEq)]
pub struct Kind {
    /// The start of a local's name.
    pub letter: char,
    /// Its type as a parameter. There, `$` is the bounds that a generic type needs.
    pub ty: &'static str,
    /// With none, only a parameter can be of this kind.
    pub values: &'static [&'static str],
    pub reads: &'static [&'static str],
    pub changes: &'static [&'static str],
    pub moves: &'static [&'static str],
}

impl Kind {
    /// Whether a `try` and its `finally` may both change it. The oracle knows these by the letter.
    pub fn is_shared(&self) -> bool {
        matches!(self.letter, 'n' | 's')
    }
}

/// The more often a kind is listed, the more often it is chosen.
pub const ALL: &[&Kind] = &[
    GUARD, GUARD, GUARD, GUARD, NUMBER, NUMBER, BYTE, PAIR, MAYBE, LIST, SOURCE, CLOSURE, GENERIC,
    BORROWED, LENT, COUNTER, SHARED,
];

pub const GUARD: &Kind = &Kind {
    letter: 'g',
    ty: "Guard",
    values: &["guard(#)", "guard(#)", "guard(#).twin()"],
    reads: &[
        "$.touch();",
        "look(&$);",
        "let r# = &$; r#.touch();",
        "{ let _watch = $.watch(); see(#); }",
        "text(format!(\"{$}\"));",
        "assert!($ == $);",
        "let _ = $;",
    ],
    changes: &[
        "$.bump();",
        "$ = guard(#);",
        "let r# = &mut $; r#.bump();",
        "take(std::mem::replace(&mut $, guard(#)));",
    ],
    moves: &[
        "take($);",
        "drop($);",
        "$;",
        "{ $ }.into_label();",
        "see($ + 1);",
        "take(vec![guard(#), $]);",
    ],
};

pub const NUMBER: &Kind = &Kind {
    letter: 'i',
    ty: "u32",
    values: &["#_u32", "roll()"],
    reads: &["see($);", "see($ + $);"],
    changes: &["$ += 1;", "$ = roll();"],
    moves: &[],
};

/// Only its first value says what type it has.
pub const BYTE: &Kind = &Kind {
    letter: 'b',
    ty: "u8",
    values: &["1_u8"],
    reads: &["measure(&$);"],
    changes: &["$ = 7;", "$ = !0; measure(&$);"],
    moves: &[],
};

pub const PAIR: &Kind = &Kind {
    letter: 'p',
    ty: "Pair",
    values: &["pair(#)"],
    reads: &["$.left.touch();", "look(&$.right);"],
    changes: &[
        "$.left.bump();",
        "$.right = guard(#);",
        "std::mem::swap(&mut $.left, &mut $.right);",
    ],
    moves: &[
        "take($);",
        "take({ $ }.left);",
        "let Pair { right: kept#, left: also# } = { $ };",
        "let Pair { right: kept#, .. } = { $ };",
    ],
};

pub const MAYBE: &Kind = &Kind {
    letter: 'o',
    ty: "Option<Guard>",
    values: &["maybe(#)"],
    reads: &[
        "if let Some(inner) = &$ { inner.touch(); }",
        "see(matches!($, Some(_)) as u32);",
    ],
    changes: &["take($.take());", "$ = maybe(#);"],
    moves: &["take($);", "take({ $ }.map(Guard::successor));"],
};

pub const LIST: &Kind = &Kind {
    letter: 'v',
    ty: "Vec<Guard>",
    values: &["list(#)", "vec![guard(#)]"],
    reads: &["for element in &$ { element.touch(); }"],
    changes: &["take($.pop());", "$.push(guard(#));"],
    moves: &["take($);"],
};

pub const SOURCE: &Kind = &Kind {
    letter: 'a',
    ty: "impl Iterator<Item = Guard>$",
    values: &[],
    reads: &["take(&$);"],
    changes: &["take($.next());"],
    moves: &["take({ $ }.last());"],
};

pub const CLOSURE: &Kind = &Kind {
    letter: 'c',
    ty: "impl Fn() -> u32$",
    values: &[],
    reads: &["$();"],
    changes: &[],
    moves: &["call($);"],
};

pub const GENERIC: &Kind = &Kind {
    letter: 't',
    ty: "T",
    values: &[],
    reads: &["$.touch();"],
    changes: &[],
    moves: &["take($);"],
};

pub const BORROWED: &Kind = &Kind {
    letter: 'q',
    ty: "&'a Pair",
    values: &[],
    reads: &["$.left.touch();", "look(&$.right);", "take($);"],
    changes: &[],
    moves: &[],
};

pub const LENT: &Kind = &Kind {
    letter: 'm',
    ty: "&'a mut Pair",
    values: &[],
    reads: &["$.left.touch();"],
    changes: &["$.left.bump();", "*$ = pair(#);", "$.right = guard(#);"],
    moves: &["take($);"],
};

pub const COUNTER: &Kind = &Kind {
    letter: 'n',
    ty: "u32",
    values: &["#_u32", "roll()"],
    reads: &["see($);", "text(format!(\"{$}\"));"],
    changes: &["$ += 1;", "$ = roll();"],
    moves: &[],
};

pub const SHARED: &Kind = &Kind {
    letter: 's',
    ty: "Guard",
    values: &["guard(#)"],
    reads: &["$.touch();", "look(&$);"],
    changes: &["$.bump();", "$ = guard(#);"],
    moves: &["take($);"],
};
