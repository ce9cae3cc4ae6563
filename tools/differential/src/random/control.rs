//! Statements that hold others, and the jumps out of them.

use std::mem;

use super::kinds::{COUNTER, GUARD, LIST, MAYBE, NUMBER, SHARED, SOURCE};
use super::signature::Item;
use super::{Local, Rule, Writer};

/// Each rule with its weight.
pub(super) const RULES: &[(usize, Rule)] = &[
    (2, Writer::plain_block),
    (5, Writer::if_else),
    (4, Writer::match_arms),
    (2, Writer::jump_from_temporary),
    (2, Writer::let_else),
    (6, Writer::for_loop),
    (3, Writer::while_loop),
    (2, Writer::endless_loop),
    (4, Writer::let_from_construct),
    (2, Writer::move_and_refill),
    (4, Writer::try_finally),
];

/// Something that `break` can leave.
#[derive(Clone)]
pub(super) struct Target {
    label: String,
    is_loop: bool,
    gives_value: bool,
}

type Body = fn(&mut Writer);

impl Writer {
    /// A few statements, often with a yield among them.
    fn body(&mut self) {
        let count = self.rng.u32(..3);
        self.statements(count);
        if self.one_in(2) {
            self.yield_item();
            self.statements(1);
        }
    }

    /// A body that may end in a jump or a tail. Each edition drops a tail's temporary at its own time.
    fn body_or_jump(&mut self) {
        self.body();
        if self.one_in(5) {
            self.jump();
        } else if self.one_in(6) {
            self.write(&["look(&guard(#))"], "");
        } else if self.one_in(6) && !self.is_in_finally() {
            let tail = self.yield_expression();
            self.line(tail);
        }
    }

    fn body_with_value(&mut self) {
        self.body();
        let value = self.guard_value();
        self.line(format!("({value})"));
    }

    /// `{head} {`, a block, and `}{end}`.
    fn braces(&mut self, head: &str, body: impl FnOnce(&mut Self), end: &str) {
        self.line(format!("{head} {{").trim_start());
        self.block(body);
        self.line(format!("}}{end}"));
    }

    /// Writes `count` alternatives. Each may move what the ones before it have moved.
    fn branches(&mut self, count: usize, mut branch: impl FnMut(&mut Self, usize)) {
        let before = self.moved.clone();
        let mut after = before.clone();
        for index in 0..count {
            self.moved = before.clone();
            self.scope(|writer| branch(writer, index));
            after.append(&mut self.moved);
        }
        self.moved = after;
    }

    fn plain_block(&mut self) -> Option<()> {
        if self.one_in(2) {
            self.labelled_block("", false);
        } else {
            self.braces("", Self::body, "");
        }
        Some(())
    }

    /// An `Option<Guard>` for a pattern to move out of.
    fn subject(&mut self) -> String {
        match self.give_up(|local| local.kind == MAYBE) {
            Some(local) => format!("({{ {} }})", local.name),
            None => self.fill(&["maybe(#)"], ""),
        }
    }

    /// The condition of an `if` or a `while`. It is false in the end, even in a panic's `finally`.
    fn condition(&mut self) -> String {
        if self.one_in(6)
            && let Some(operand) = self.guard_or_failure()
        {
            return format!("{operand}.touch() > 0 && flip()");
        }
        if !self.is_in_finally()
            && let Some(local) = self.free(|local| local.kind == LIST && local.is_mutable)
            && self.one_in(2)
        {
            return format!("let Some({}) = {}.pop()", self.bind(GUARD), local.name);
        }
        if self.one_in(2) {
            return self.fill(&["flip()", "guard(#).touch() > 0 && flip()"], "");
        }
        let subject = self.subject();
        format!("let Some({}) = {subject}", self.bind(GUARD))
    }

    fn if_else(&mut self) -> Option<()> {
        if self.one_in(2) {
            self.scope(|writer| {
                let head = format!("if {}", writer.condition());
                writer.braces(&head, Self::body_or_jump, "");
            });
        } else {
            let bodies = self.pick(&[
                [Self::body, Self::body_or_jump],
                [Self::body_or_jump, Self::body],
            ]);
            self.if_with_else("", |writer, index| bodies[index](writer), "");
        }
        Some(())
    }

    fn if_with_else(&mut self, start: &str, body: impl Fn(&mut Self, usize), end: &str) {
        let outer = self.locals.len();
        let condition = self.condition();
        let mut bound = self.locals.split_off(outer);
        self.branches(2, |writer, index| {
            if index == 0 {
                writer.line(format!("{start}if {condition} {{"));
                writer.locals.append(&mut bound);
            } else if end.is_empty() && writer.one_in(4) {
                writer.line("} else if flip() {");
                writer.block(Self::body_or_jump);
                writer.line("} else {");
            } else {
                writer.line("} else {");
            }
            writer.block(|writer| body(writer, index));
        });
        self.line(format!("}}{end}"));
    }

    fn match_arms(&mut self) -> Option<()> {
        self.match_with("", Self::body_or_jump, Self::body, "");
        Some(())
    }

    /// `last` writes the last arm, and `body` the others.
    fn match_with(&mut self, start: &str, body: Body, last: Body, end: &str) {
        let (subject, patterns, kind): (_, &[&str], _) = match self.rng.u8(..6) {
            0 => ("roll()".into(), &["ZERO", "$ if flip()", "_"], NUMBER),
            1 => ("roll()".into(), &["$ @ (0 | 1)", "_"], NUMBER),
            2 => (
                self.subject(),
                &["Some($) if flip()", "Some($)", "None"],
                GUARD,
            ),
            3 if let Some(local) = self.readable(|local| local.kind == MAYBE) => {
                (local.name, &["Some(_) if flip()", "_"], GUARD)
            }
            4 => (
                "(roll(), 1)".into(),
                &["($, 1) | (_, $) if flip()", "_"],
                NUMBER,
            ),
            _ => (self.subject(), &["None", "Some($)"], GUARD),
        };
        let arm = |writer: &mut Self, index: usize| {
            let mut pattern = patterns[index].to_owned();
            if pattern.contains('$') {
                pattern = pattern.replace('$', &writer.bind(kind));
            }
            if start.is_empty() && !writer.is_in_finally() && writer.one_in(4) {
                let expression = writer.yield_expression();
                writer.line(format!("{pattern} => {expression},"));
            } else {
                let body = if index + 1 == patterns.len() {
                    last
                } else {
                    body
                };
                writer.braces(&format!("{pattern} =>"), body, "");
            }
        };
        let arms = |writer: &mut Self| writer.branches(patterns.len(), arm);
        self.braces(&format!("{start}match {subject}"), arms, end);
    }

    /// A jump while a temporary is alive. No yield may come there.
    fn jump_from_temporary(&mut self) -> Option<()> {
        if self.one_in(2) {
            self.write(&["if let None = maybe(#) {"], "");
            self.block(Self::body);
            self.braces("} else", Self::jump_at_once, "");
        } else {
            let (head, end) = self.pick(&[
                ("if let Some(_) = maybe(#)", ""),
                ("guard(#).meet(if flip()", ");"),
                ("take((guard(#), if flip()", "));"),
            ]);
            let head = self.fill(&[head], "");
            match end {
                "" => self.braces(&head, Self::jump_at_once, end),
                _ => self.braces(&head, Self::jump_from_operand, end),
            }
        }
        Some(())
    }

    fn let_else(&mut self) -> Option<()> {
        (!self.is_in_finally()).then(|| {
            let subject = self.subject();
            let local = self.new_local(GUARD);
            let head = format!("let Some({}) = {subject} else", local.pattern());
            let otherwise = |writer: &mut Self| {
                writer.body();
                writer.jump();
            };
            self.braces(&head, otherwise, ";");
            self.locals.push(local);
        })
    }

    /// Opens a loop or a labelled block, until the end of the scope, and returns its label.
    fn open_target(&mut self, is_loop: bool, gives_value: bool) -> String {
        let label = self.fill(&["'l#"], "");
        if is_loop {
            self.place.first_movable = self.labels;
        }
        self.place.targets.push(Target {
            label: label.clone(),
            is_loop,
            gives_value,
        });
        label
    }

    fn for_loop(&mut self) -> Option<()> {
        let owned = self.give_up(|local| local.kind == LIST || local.kind == SOURCE);
        self.scope(|writer| {
            let label = writer.open_target(true, false);
            let (pattern, source) = if let Some(local) = owned {
                let sources = ["$", "$", "{ $ }.into_iter().take(3)"];
                (writer.bind(GUARD), writer.fill(&sources, &local.name))
            } else if writer.one_in(3) {
                (
                    writer.bind(NUMBER),
                    writer.fill(&["0..2_u32", "1..=roll()"], ""),
                )
            } else if writer.one_in(4) {
                (writer.tuple_pattern(), writer.fill(&["tuples(#)"], ""))
            } else {
                (
                    writer.bind(GUARD),
                    writer.fill(&["guards(#)", "list(#)"], ""),
                )
            };
            let head = format!("{label}: for {pattern} in {source}");
            writer.braces(&head, Self::body_or_jump, "");
        });
        Some(())
    }

    fn while_loop(&mut self) -> Option<()> {
        self.scope(|writer| {
            let label = writer.open_target(true, false);
            let head = format!("{label}: while {}", writer.condition());
            writer.braces(&head, Self::body_or_jump, "");
        });
        Some(())
    }

    fn endless_loop(&mut self) -> Option<()> {
        self.loop_with("", false);
        Some(())
    }

    fn loop_with(&mut self, start: &str, gives_value: bool) {
        self.scope(|writer| {
            let label = writer.open_target(true, gives_value);
            let body = |writer: &mut Self| {
                // Nothing can stop a `finally` that runs in a panic, so it must test on every turn.
                if !writer.is_in_finally() {
                    writer.body();
                }
                writer.maybe_break();
                writer.body_or_jump();
            };
            let end = if gives_value { ";" } else { "" };
            writer.braces(&format!("{start}{label}: loop"), body, end);
        });
    }

    fn labelled_block(&mut self, start: &str, gives_value: bool) {
        self.scope(|writer| {
            let label = writer.open_target(false, gives_value);
            let (rest, end): (Body, _) = if gives_value {
                (Self::body_with_value, ";")
            } else {
                (Self::body, "")
            };
            let body = |writer: &mut Self| {
                writer.body();
                writer.maybe_break();
                rest(writer);
            };
            writer.braces(&format!("{start}{label}:"), body, end);
        });
    }

    /// A `let` needs a type if its value yields.
    fn start_of_let(&self, local: &Local) -> String {
        format!("let {}: {} = ", local.pattern(), local.kind.ty)
    }

    /// `let g = ` and a construct that may yield.
    fn let_from_construct(&mut self) -> Option<()> {
        let local = self.new_local(GUARD);
        let start = self.start_of_let(&local);
        match self.rng.u8(..5) {
            0 => self.loop_with(&start, true),
            1 => self.labelled_block(&start, true),
            2 => self.if_with_else(&start, |writer, _| writer.body_with_value(), ";"),
            3 => self.match_with(&start, Self::body_with_value, Self::body_with_value, ";"),
            _ => self.braces(start.trim_end(), Self::body_with_value, ";"),
        }
        self.locals.push(local);
        Some(())
    }

    /// Leaves a local empty for a while. It may be one that a loop needs for its next turn.
    fn move_and_refill(&mut self) -> Option<()> {
        let local = self.free(|local| local.kind == GUARD && local.is_mutable)?;
        self.write(GUARD.moves, &local.name);
        self.moved.insert(local.id);
        let targets = mem::take(&mut self.place.targets);
        self.braces("", Self::body, "");
        self.place.targets = targets;
        self.write(&["$ = guard(#);"], &local.name);
        self.moved.remove(&local.id);
        Some(())
    }

    fn try_finally(&mut self) -> Option<()> {
        if self.is_in_finally() {
            return None;
        }
        let mut used = Vec::new();
        if self.one_in(2) {
            let kind = self.pick(&[COUNTER, SHARED]);
            let value = self.fill(kind.values, "");
            let pattern = self.bind(kind);
            self.line(format!("let {pattern} = {value};"));
            used.extend(self.locals.last().cloned());
        }
        used.extend(self.readable(|_| true));
        self.scope(|writer| {
            writer.place.held.extend(used.iter().map(|local| local.id));
            writer.line("try {");
            writer.block(|writer| {
                writer.change();
                writer.body();
                writer.body();
            });
            writer.place.targets.clear();
            writer.place.finally_start = Some(writer.label());
            let finally = |writer: &mut Self| {
                writer.write(&["see(#);"], "");
                writer.change();
                for local in &used {
                    writer.write(local.kind.reads, &local.name);
                }
                writer.statements(1);
            };
            writer.braces("} finally", finally, "");
        });
        Some(())
    }

    pub(super) fn maybe_jump(&mut self) -> Option<()> {
        if self.one_in(4) && !self.is_in_finally() {
            // What never comes back may move anything.
            let moved = self.moved.clone();
            let last_words = |writer: &mut Self| {
                writer.place.targets.clear();
                writer.place.first_movable = 0;
                writer.body();
                writer.jump();
            };
            self.braces("if !flip()", last_words, "");
            self.moved = moved;
            return Some(());
        }
        (!self.place.targets.is_empty()).then(|| self.braces("if !flip()", Self::jump, ""))
    }

    /// A way out of the innermost target.
    fn maybe_break(&mut self) {
        let innermost = self.place.targets.len() - 1;
        self.braces("if !flip()", |writer| writer.leave(innermost, false), "");
    }

    /// `break`, `continue`, `return` or `panic!`. In a `finally` there may be none to write.
    fn jump(&mut self) {
        let targets = self.place.targets.len() as u32;
        if targets > 0 && !self.one_in(5) {
            let index = self.rng.u32(..targets) as usize;
            let continues = self.place.targets[index].is_loop && self.one_in(2);
            self.leave(index, continues);
        } else if !self.is_in_finally() {
            let ending = match self.form.item {
                Item::Result if self.form.is_fallible => "return Err(Failure(#));",
                Item::Option if self.form.is_fallible => "return None;",
                _ => "return;",
            };
            self.write(&[ending, ending, "return;", "panic!();"], "");
        }
    }

    /// A jump whose value has no `?` that would suspend.
    fn jump_at_once(&mut self) {
        let item = self.form.item;
        if !self.form.is_fallible {
            self.form.item = Item::Number;
        }
        self.jump();
        self.form.item = item;
    }

    /// An operand cannot `return`, or give a `break` a saved local.
    fn jump_from_operand(&mut self) {
        let mut targets = self.place.targets.iter();
        match targets.rposition(|target| !target.gives_value) {
            Some(index) => {
                let continues = self.place.targets[index].is_loop && self.one_in(2);
                self.leave(index, continues);
            }
            None if self.is_in_finally() => {}
            None => self.write(&["panic!();"], ""),
        }
    }

    fn leave(&mut self, index: usize, continues: bool) {
        let target = self.place.targets[index].clone();
        let mut jump = String::from(if continues { "continue" } else { "break" });
        let needs_label = !target.is_loop || index + 1 < self.place.targets.len();
        if needs_label || self.one_in(2) {
            jump += &format!(" {}", target.label);
        }
        if target.gives_value && !continues {
            jump += &format!(" ({})", self.guard_value());
        }
        self.line(jump + ";");
    }
}
