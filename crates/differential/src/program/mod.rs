//! Writes a random generator that rustc would accept as a coroutine.
//!
//! No program has a temporary with a destructor in a yield's operand, or one that outlives the head
//! of a construct: the macro is allowed to end those early. No borrow of a local crosses a yield.

mod control;
mod locals;
mod statements;

use fastrand::Rng;

use control::Target;
use locals::{Flow, Kind, Local, Parts};

/// The same seed always gives the same program.
pub fn generate(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let items = [
        Item::Number,
        Item::Number,
        Item::Guard,
        Item::Option,
        Item::Result,
    ];
    let mut writer = Writer {
        item: items[rng.u8(0..5) as usize],
        budget: rng.u32(3..13),
        rng,
        text: String::new(),
        depth: 0,
        labels: 0,
        locals: Vec::new(),
        reachable: true,
        targets: Vec::new(),
        finally_floor: None,
    };
    writer.function();
    writer.text
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Number,
    Guard,
    Option,
    Result,
}

/// Writes one kind of statement, or returns `None`, having written nothing, if it cannot here.
type Rule = fn(&mut Writer) -> Option<()>;

struct Writer {
    rng: Rng,
    item: Item,
    /// How many more statements to write.
    budget: u32,
    text: String,
    depth: usize,
    labels: u32,
    /// The locals in scope, oldest first, shadowed ones included.
    locals: Vec<Local>,
    reachable: bool,
    /// The loops and labelled blocks around this point, outermost first.
    targets: Vec<Target>,
    /// Inside a `finally` block: how many of `locals` were declared outside it.
    finally_floor: Option<usize>,
}

impl Writer {
    fn function(&mut self) {
        self.line("fn program(");
        self.depth += 1;
        for _ in 0..self.below(4) {
            let parameter = self.parameter();
            self.line(format!("{parameter},"));
        }
        self.depth -= 1;
        let item = match self.item {
            Item::Number => "u32",
            Item::Guard => "Guard",
            Item::Option => "Option<u32>",
            Item::Result => "Result<u32, Failure>",
        };
        self.line(format!(") -> impl Iterator<Item = {item}> {{"));
        self.block(|w| {
            w.declare();
            w.statements(u32::MAX);
            if w.reachable && (!w.text.contains("yield") || w.one_in(2)) {
                w.yield_item();
            }
        });
        self.line("}");
    }

    fn parameter(&mut self) -> String {
        let (kind, written) = match self.below(10) {
            0 => return "_: Guard".into(),
            1 => return format!("{}: (Guard, Guard)", self.tuple_pattern()),
            2 => return format!("{}: Pair", self.pair_pattern().0),
            3 => (Kind::Pair, "Pair"),
            4 => (Kind::Maybe, "Option<Guard>"),
            5 => (Kind::List, "Vec<Guard>"),
            6 => (Kind::Counter, "u32"),
            7 => (Kind::Shared, "Guard"),
            _ => (Kind::Guard, "Guard"),
        };
        format!("{}: {written}", self.bind(kind))
    }

    /// Writes up to `most` statements, and none after one that jumps away.
    fn statements(&mut self, most: u32) {
        for _ in 0..most {
            if self.budget == 0 || !self.reachable {
                return;
            }
            self.budget -= 1;
            while self.rule()(self).is_none() {}
        }
    }

    fn rule(&mut self) -> Rule {
        let nests = self.depth < 5 && self.budget > 0 && self.one_in(3);
        let rules = if nests {
            control::RULES
        } else {
            statements::RULES
        };
        let tickets = rules
            .iter()
            .flat_map(|&(weight, rule)| std::iter::repeat_n(rule, weight));
        self.choose(tickets.collect()).expect("there are rules")
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    /// Indents what `body` writes, and ends the scope of what it declares.
    fn block(&mut self, body: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.locals.truncate(outer);
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.rng.u32(..limit)
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    fn choose<T>(&mut self, mut options: Vec<T>) -> Option<T> {
        (!options.is_empty())
            .then(|| options.swap_remove(self.below(options.len() as u32) as usize))
    }

    /// Writes one of the `templates`, with `$` standing for `name` and `#` for a new label.
    fn one_of(&mut self, templates: &[&str], name: &str) {
        let line = self.fill(templates, name);
        self.line(line);
    }

    fn fill(&mut self, templates: &[&str], name: &str) -> String {
        let template = templates[self.below(templates.len() as u32) as usize];
        template
            .replace('$', name)
            .replace('#', &self.label().to_string())
    }

    /// A number that no other place in the program has, by which to find that place from a log.
    fn label(&mut self) -> u32 {
        self.labels += 1;
        self.labels
    }

    /// Declares a local with a new name, and returns its pattern.
    fn bind(&mut self, kind: Kind) -> String {
        let name = format!("{}{}", kind.letter(), self.label());
        self.bind_as(name, kind)
    }

    /// Like `bind`, but now and then it shadows a local of the same kind.
    fn bind_or_shadow(&mut self, kind: Kind) -> String {
        match self.find(&[kind], |local| local.is_whole() || local.mutable) {
            Some(index) if self.one_in(4) => self.bind_as(self.name(index), kind),
            _ => self.bind(kind),
        }
    }

    fn bind_as(&mut self, name: String, kind: Kind) -> String {
        let mutable = matches!(kind, Kind::Counter | Kind::Shared) || !self.one_in(3);
        let pattern = if mutable {
            format!("mut {name}")
        } else {
            name.clone()
        };
        self.locals.push(Local {
            name,
            kind,
            mutable,
            gone: 0,
            held: 0,
        });
        pattern
    }

    fn tuple_pattern(&mut self) -> String {
        let mut part = || {
            if self.one_in(3) {
                "_".into()
            } else {
                self.bind(Kind::Guard)
            }
        };
        format!("({}, {})", part(), part())
    }

    /// A pattern for a `Pair`, and the parts that it moves.
    fn pair_pattern(&mut self) -> (String, Parts) {
        let first = self.bind(Kind::Guard);
        match self.below(3) {
            0 => (format!("Pair {{ left: {first}, .. }}"), locals::LEFT),
            1 => (format!("Pair {{ left: _, right: {first} }}"), locals::RIGHT),
            _ => {
                let second = self.bind(Kind::Guard);
                (
                    format!("Pair {{ right: {first}, left: {second} }}"),
                    locals::LEFT | locals::RIGHT,
                )
            }
        }
    }

    fn name(&self, index: usize) -> String {
        self.locals[index].name.clone()
    }

    fn is_visible(&self, index: usize) -> bool {
        let local = &self.locals[index];
        let shadowed = self.locals[index + 1..]
            .iter()
            .any(|later| later.name == local.name);
        !shadowed && (local.held > 0 || self.finally_floor.is_none_or(|floor| index >= floor))
    }

    /// Picks a local that can be named here.
    fn find(&mut self, kinds: &[Kind], test: impl Fn(&Local) -> bool) -> Option<usize> {
        let fits = |&index: &usize| {
            let local = &self.locals[index];
            kinds.contains(&local.kind) && test(local) && self.is_visible(index)
        };
        self.choose((0..self.locals.len()).filter(fits).collect())
    }

    fn readable(&mut self, kinds: &[Kind]) -> Option<String> {
        self.find(kinds, Local::is_whole)
            .map(|index| self.name(index))
    }

    fn changeable(&mut self, kinds: &[Kind]) -> Option<String> {
        self.find(kinds, |local| local.is_whole() && local.can_change())
            .map(|index| self.name(index))
    }

    fn movable(&mut self, kinds: &[Kind]) -> Option<usize> {
        self.find(kinds, |local| local.is_whole() && local.held == 0)
    }

    /// Picks a local and counts it as moved.
    fn moved(&mut self, kinds: &[Kind]) -> Option<String> {
        let index = self.movable(kinds)?;
        self.locals[index].gone = locals::WHOLE;
        Some(self.name(index))
    }

    fn flow(&self) -> Flow {
        self.reachable
            .then(|| self.locals.iter().map(|local| local.gone).collect())
    }

    fn resume(&mut self, flow: Flow) {
        self.reachable = flow.is_some();
        for (local, gone) in self.locals.iter_mut().zip(flow.into_iter().flatten()) {
            local.gone = gone;
        }
    }
}
