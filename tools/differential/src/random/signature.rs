//! The attributes, the parameters and the return type.

use fastrand::Rng;

use super::kinds::{self, BORROWED, GUARD, LENT, PAIR};
use super::{Local, Writer};
use crate::program::EDITION;

/// What is chosen once for a program. Most of these choose a path in the heapless lowering.
#[derive(Clone, Copy)]
pub struct Form {
    pub item: Item,
    pub is_fallible: bool,
    pub is_2021: bool,

    is_clone: bool,
    is_debug: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Number,
    Guard,
    Option,
    Result,
}

impl Form {
    pub fn choose(rng: &mut Rng) -> Form {
        let item = [Item::Number, Item::Guard, Item::Option, Item::Result][rng.u8(..4) as usize];
        Form {
            item,
            is_fallible: matches!(item, Item::Option | Item::Result) && rng.bool(),
            is_2021: rng.u8(..4) == 0,

            is_clone: rng.u8(..5) == 0,
            is_debug: rng.u8(..5) == 0,
        }
    }
}

impl Writer {
    pub(super) fn signature(&mut self) {
        let form = self.form;
        if form.is_2021 {
            self.line(format!("{EDITION}2021"));
        }
        if form.is_fallible {
            self.line("#[fallible]");
        }
        let bounds = if form.is_clone {
            " + 'a + Clone"
        } else {
            " + 'a"
        };
        let mut parameters = Vec::from_iter(self.one_in(5).then(|| self.receiver()));
        for _ in 0..self.rng.u8(..4) {
            parameters.push(self.parameter().replace('$', bounds));
        }
        if parameters.iter().any(|text| text.ends_with(": T")) {
            self.line(format!("fn program<'a, T: Held{bounds}>("));
        } else {
            self.line("fn program<'a>(");
        }
        for parameter in parameters {
            self.line(format!("    {parameter},"));
        }
        let item = match form.item {
            Item::Number => "u32",
            Item::Guard => "Guard",
            Item::Option => "Option<u32>",
            Item::Result => "Result<u32, Failure>",
        };
        let debug = if form.is_debug {
            " + std::fmt::Debug"
        } else {
            ""
        };
        if !form.is_debug && !form.is_clone && self.one_in(10) {
            self.line(format!(") -> Box<dyn Iterator<Item = {item}>{bounds}> {{"));
        } else {
            self.line(format!(
                ") -> impl Iterator<Item = {item}>{debug}{bounds} {{"
            ));
        }
    }

    fn receiver(&mut self) -> String {
        let receivers = [
            ("self", PAIR, false),
            ("mut self", PAIR, true),
            ("&'a self", BORROWED, false),
            ("&'a mut self", LENT, true),
        ];
        // A machine that holds a `&mut` cannot be cloned.
        let allowed = if self.form.is_clone { 3 } else { 4 };
        let (text, kind, is_mutable) = self.pick(&receivers[..allowed]);
        let id = self.label();
        self.locals.push(Local {
            id,
            name: "self".into(),
            kind,
            is_mutable,
        });
        text.into()
    }

    fn parameter(&mut self) -> String {
        if self.one_in(12) {
            return "_: Guard".into();
        }
        let mut kind = self.pick(kinds::ALL);
        if kind == LENT && self.form.is_clone {
            kind = BORROWED;
        }
        if kind == GUARD && self.one_in(2) {
            kind = self.pick(&[kinds::LIST, kinds::SOURCE]);
        }
        format!("{}: {}", self.bind_unique(kind), kind.ty)
    }

    pub(super) fn tuple_pattern(&mut self) -> String {
        format!("({}, {})", self.bind_unique(GUARD), self.bind_unique(GUARD))
    }
}
