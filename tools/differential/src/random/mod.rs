//! Writes a random generator in the language that `#[heapless]` accepts.
//!
//! Three rules keep it valid with no analysis of its flow:
//! - A local that may have been moved is not read again.
//! - A loop moves only its own locals, unless it fills the local again or leaves for good.
//! - A jump ends a branch, and some other branch goes on. So all the code can run.

mod control;
mod kinds;
mod signature;
mod statements;

use std::collections::BTreeSet;

use anyhow::Result;
use fastrand::Rng;

use crate::{Compiler, Report, program};
use control::Target;
use kinds::Kind;
use signature::Form;

/// The same seed always gives the same program.
pub fn generate(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let most_statements = if rng.u8(..4) == 0 { 24 } else { 9 };
    let mut writer = Writer {
        form: Form::choose(&mut rng),
        budget: rng.u32(3..most_statements),
        rng,
        text: format!("// Case: seed {seed}\n"),
        depth: 0,
        labels: 0,
        locals: Vec::new(),
        moved: BTreeSet::new(),
        place: Place::default(),
    };
    writer.signature();
    writer.block(|writer| {
        writer.declare();
        writer.statements(u32::MAX);
        if !writer.text.contains("yield") || writer.one_in(2) {
            writer.yield_item();
        } else if writer.form.is_fallible {
            // Branches that yield cannot give the outcome.
            writer.line("()");
        }
    });
    writer.line("}");
    writer.text
}

pub fn judge(
    compiler: &Compiler,
    seeds: impl Iterator<Item = u64>,
    report: &mut Report,
) -> Result<()> {
    let (seeds, programs): (Vec<_>, Vec<_>) = seeds.map(|seed| (seed, generate(seed))).unzip();
    let judged = program::judge(compiler, "random", &programs)?;
    for (seed, verdicts) in seeds.iter().zip(judged) {
        report.add(seed.to_string(), &verdicts);
    }
    Ok(())
}

/// Writes one sort of statement, or returns `None`, having written nothing, if it cannot here.
type Rule = fn(&mut Writer) -> Option<()>;

struct Writer {
    rng: Rng,
    form: Form,
    /// How many more statements to write.
    budget: u32,
    text: String,
    depth: usize,
    labels: u32,
    /// The locals in scope, oldest first, shadowed ones included.
    locals: Vec<Local>,
    /// The ids of the locals that may have been moved.
    moved: BTreeSet<u32>,
    place: Place,
}

#[derive(Clone)]
struct Local {
    /// A younger local has a greater one.
    id: u32,
    name: String,
    kind: &'static Kind,
    is_mutable: bool,
}

/// What the constructs round a statement allow it.
#[derive(Clone, Default)]
struct Place {
    /// The loops and labelled blocks that it may jump to, outermost first.
    targets: Vec<Target>,
    /// A local with a lesser id is needed for the next turn of a loop.
    first_movable: u32,
    /// The ids of the locals that a `finally` will use.
    held: Vec<u32>,
    /// In a `finally`: a local with a lesser id is from outside it.
    finally_start: Option<u32>,
}

impl Writer {
    fn statements(&mut self, most: u32) {
        for _ in 0..most {
            if self.budget == 0 {
                return;
            }
            self.budget -= 1;
            while self.rule()(self).is_none() {}
        }
    }

    fn rule(&mut self) -> Rule {
        let rules = if self.depth < 5 && self.one_in(3) {
            control::RULES
        } else {
            statements::RULES
        };
        let tickets = rules
            .iter()
            .flat_map(|&(weight, rule)| std::iter::repeat_n(rule, weight));
        self.pick(&Vec::from_iter(tickets))
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    /// Indents what `body` writes, and ends the scope of what it declares.
    fn block(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.scope(body);
        self.depth -= 1;
    }

    /// Undoes what `body` declares, and what it does to the place.
    fn scope(&mut self, body: impl FnOnce(&mut Self)) {
        let locals = self.locals.len();
        let place = self.place.clone();
        body(self);
        self.locals.truncate(locals);
        self.place = place;
    }

    fn is_in_finally(&self) -> bool {
        self.place.finally_start.is_some()
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        // A `usize` would give other programs on another platform.
        options[self.rng.u32(..options.len() as u32) as usize].clone()
    }

    /// A number that no other place in the program has, by which to find that place from a log.
    fn label(&mut self) -> u32 {
        self.labels += 1;
        self.labels
    }

    /// One of the `templates`, with `name` for `$` and a new label for `#`.
    fn fill(&mut self, templates: &[&str], name: &str) -> String {
        self.pick(templates)
            .replace('$', name)
            .replace('#', &self.label().to_string())
    }

    fn write(&mut self, templates: &[&str], name: &str) {
        let line = self.fill(templates, name);
        self.line(line);
    }

    /// A local that is not yet in scope, with a name of its own.
    fn unique_local(&mut self, kind: &'static Kind) -> Local {
        let id = self.label();
        Local {
            id,
            name: format!("{}{id}", kind.letter),
            kind,
            is_mutable: kind.is_shared() || !self.one_in(3),
        }
    }

    /// The same, but now and then it has the name of another.
    fn new_local(&mut self, kind: &'static Kind) -> Local {
        let mut local = self.unique_local(kind);
        if self.one_in(4)
            && let Some(other) = self.visible(|other| other.kind == kind && other.name != "self")
        {
            local.name = other.name;
        }
        local
    }

    /// Brings a new local into scope, and returns its pattern.
    fn bind(&mut self, kind: &'static Kind) -> String {
        let local = self.new_local(kind);
        self.locals.push(local.clone());
        local.pattern()
    }

    /// Like `bind`, for a pattern, in which no name may be bound twice.
    fn bind_unique(&mut self, kind: &'static Kind) -> String {
        let local = self.unique_local(kind);
        self.locals.push(local.clone());
        local.pattern()
    }

    /// Picks a local that can be named here.
    fn visible(&mut self, test: impl Fn(&Local) -> bool) -> Option<Local> {
        let mut names = BTreeSet::new();
        let mut locals = self.locals.clone();
        locals.reverse();
        locals.retain(|local| names.insert(local.name.clone()));
        let start = self.place.finally_start.unwrap_or(0);
        locals.retain(|local| local.id >= start || self.place.held.contains(&local.id));
        locals.retain(test);
        (!locals.is_empty()).then(|| self.pick(&locals))
    }

    fn readable(&mut self, test: impl Fn(&Local) -> bool) -> Option<Local> {
        let moved = self.moved.clone();
        self.visible(|local| !moved.contains(&local.id) && test(local))
    }

    /// Picks a local that has a value, and that no `finally` will use.
    fn free(&mut self, test: impl Fn(&Local) -> bool) -> Option<Local> {
        let held = self.place.held.clone();
        self.readable(|local| !held.contains(&local.id) && test(local))
    }

    /// Picks a local, and counts it as moved.
    fn give_up(&mut self, test: impl Fn(&Local) -> bool) -> Option<Local> {
        let first = self.place.first_movable;
        let local = self.free(|local| local.id >= first && test(local))?;
        self.moved.insert(local.id);
        Some(local)
    }
}

impl Local {
    fn pattern(&self) -> String {
        let mutability = if self.is_mutable { "mut " } else { "" };
        format!("{mutability}{}", self.name)
    }
}
