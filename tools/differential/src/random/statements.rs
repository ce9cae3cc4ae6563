//! Statements of one line, and short runs of them.

use super::kinds::{self, BORROWED, GUARD, NUMBER};
use super::signature::Item;
use super::{Rule, Writer};

/// Each rule with its weight.
pub(super) const RULES: &[(usize, Rule)] = &[
    (12, Writer::yield_item),
    (9, Writer::declare),
    (8, Writer::read),
    (6, Writer::change),
    (6, Writer::move_out),
    (2, Writer::assign),
    (6, Writer::question_mark),
    (4, Writer::maybe_jump),
    (1, Writer::declare_tuple),
    (3, Writer::borrow_from_caller),
    (1, Writer::many_numbers),
];

/// A heapless machine carries this many locals in its state, and puts any more in slots.
const MOST_CARRIED: usize = 16;

impl Writer {
    pub(super) fn guard_value(&mut self) -> String {
        if self.one_in(3)
            && let Some(local) = self.give_up(|local| local.kind == GUARD)
        {
            return self.fill(&["$", "$", "{ $ }.successor()"], &local.name);
        }
        let failing = self.one_in(8).then(|| self.guard_or_failure());
        failing
            .flatten()
            .unwrap_or_else(|| self.fill(&["guard(#)"], ""))
    }

    fn number_value(&mut self) -> String {
        if self.one_in(8)
            && let Some(operand) = self.guard_or_failure()
        {
            return format!("{operand}.into_label()");
        }
        if self.one_in(6)
            && let Some(local) = self.give_up(|local| local.kind == GUARD)
        {
            return self.fill(&["({ $ }.into_label())", "$ + 1"], &local.name);
        }
        match self.readable(|local| "gsin".contains(local.kind.letter)) {
            Some(local) if local.kind.ty == "u32" => local.name,
            Some(local) if self.one_in(2) => format!("{}.touch()", local.name),
            _ => self.fill(&["#", "#", "roll()", "guard(#).into_label()"], ""),
        }
    }

    pub(super) fn yield_expression(&mut self) -> String {
        match self.form.item {
            Item::Guard => format!("yield {}", self.guard_value()),
            Item::Number => format!("yield {}", self.number_value()),
            Item::Option => format!("yield Some({})", self.number_value()),
            Item::Result => format!("yield Ok({})", self.number_value()),
        }
    }

    pub(super) fn yield_item(&mut self) -> Option<()> {
        (!self.is_in_finally()).then(|| {
            let expression = self.yield_expression();
            self.line(expression + ";");
        })
    }

    pub(super) fn declare(&mut self) -> Option<()> {
        let mut kind = self.pick(kinds::ALL);
        if kind.values.is_empty() {
            kind = GUARD;
        }
        let value = if kind == GUARD && self.one_in(2) {
            self.guard_value()
        } else {
            self.fill(kind.values, "")
        };
        let mut pattern = self.bind(kind);
        if !kind.is_shared() && self.one_in(5) {
            pattern += &format!(": {}", kind.ty);
        }
        self.line(format!("let {pattern} = {value};"));
        Some(())
    }

    fn declare_tuple(&mut self) -> Option<()> {
        let value = format!("({}, guard(0))", self.guard_value());
        let pattern = self.tuple_pattern();
        self.line(format!("let {pattern} = {value};"));
        Some(())
    }

    fn read(&mut self) -> Option<()> {
        let local = self.readable(|_| true)?;
        self.write(local.kind.reads, &local.name);
        Some(())
    }

    pub(super) fn change(&mut self) -> Option<()> {
        let held = self.place.held.clone();
        let local = self.readable(|local| {
            let is_allowed = local.kind.is_shared() || !held.contains(&local.id);
            is_allowed && local.is_mutable && !local.kind.changes.is_empty()
        })?;
        self.write(local.kind.changes, &local.name);
        Some(())
    }

    fn move_out(&mut self) -> Option<()> {
        let local = self.give_up(|local| !local.kind.moves.is_empty())?;
        self.write(local.kind.moves, &local.name);
        Some(())
    }

    /// The local may have been moved, on some paths or on all.
    fn assign(&mut self) -> Option<()> {
        let held = self.place.held.clone();
        let local = self.visible(|local| {
            local.kind == GUARD && local.is_mutable && !held.contains(&local.id)
        })?;
        let value = self.guard_value();
        self.line(format!("{} = {value};", local.name));
        Some(())
    }

    /// A guard from a `?`, if the program may fail here.
    pub(super) fn guard_or_failure(&mut self) -> Option<String> {
        match self.form.item {
            _ if self.is_in_finally() => None,
            Item::Option => Some(self.fill(&["maybe(#)?"], "")),
            Item::Result => Some(self.fill(&["check(#)?"], "")),
            _ => None,
        }
    }

    fn question_mark(&mut self) -> Option<()> {
        let operand = self.guard_or_failure()?;
        if self.one_in(2) {
            let pattern = self.bind(GUARD);
            self.line(format!("let {pattern} = {operand};"));
        } else if self.form.is_fallible && self.one_in(2) {
            // Without the attribute `?` is a yield, at which these temporaries would be alive.
            self.write(&["take((guard(#), $));", "guard(#).meet($);"], &operand);
        } else {
            self.write(&["$;", "$.touch();", "take($);"], &operand);
        }
        Some(())
    }

    /// A borrow of what the caller owns may cross a yield.
    fn borrow_from_caller(&mut self) -> Option<()> {
        let local = self.readable(|local| local.kind == BORROWED)?;
        let borrow = self.fill(&["r#"], "");
        self.line(format!("let {borrow} = &{}.left;", local.name));
        self.yield_item();
        self.write(&["$.touch();"], &borrow);
        Some(())
    }

    fn many_numbers(&mut self) -> Option<()> {
        if self.is_in_finally() || self.locals.len() > MOST_CARRIED || !self.one_in(2) {
            return None;
        }
        self.line("{");
        self.block(|writer| {
            let mut names = Vec::new();
            for _ in 0..=MOST_CARRIED {
                let pattern = writer.bind_unique(NUMBER);
                writer.write(&["let $ = #_u32;"], &pattern);
                names.push(pattern.replace("mut ", ""));
            }
            writer.yield_item();
            writer.statements(2);
            writer.line(format!("measure(&[{}]);", names.join(", ")));
        });
        self.line("}");
        Some(())
    }
}
