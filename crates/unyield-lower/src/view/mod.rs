//! The machines of a source file, for people: as formatted Rust, and as mermaid diagrams.

mod code;
mod find;
mod labels;
mod splice;
mod states;

use std::ops::Range;

use proc_macro2::Span;
use syn::{Error, Result};

use self::find::Generator;
use crate::heapless::{Plan, accept};
use crate::syntax::{self, Function};

pub use self::code::runtime;
pub use self::states::resting_states;
pub use crate::syntax::Lowering;

/// The machine of `function`. With no function, the whole file, with every generator expanded.
pub fn expand(source: &str, function: Option<&str>) -> Result<String> {
    match function {
        Some(name) => machines(source, name, &as_written),
        None => expand_in_file(source, None),
    }
}

/// The machine that `function` would get with this lowering, whichever it asks for.
pub fn expand_as(source: &str, function: &str, lowering: Lowering) -> Result<String> {
    machines(source, function, &|generator| {
        let mut function = parse(generator)?;
        if lowering == Lowering::Pinned && function.returned.is_clone {
            let message = "the default lowering cannot be `Clone`, so this one is always heapless";
            return Err(Error::new_spanned(&function.signature.output, message));
        }
        function.lowering = lowering;
        code::of(function)
    })
}

/// The lowering that `function` asks for.
pub fn lowering(source: &str, function: &str) -> Result<Lowering> {
    Ok(parse(&chosen(source, Some(function))?[0])?.lowering)
}

/// The name and the bytes of every generator in the file. Each name can be given as a `function`.
pub fn names(source: &str) -> Result<Vec<(String, Range<usize>)>> {
    let all = find::generators(source)?.generators;
    let named = all.iter().map(|one| (one.name_among(&all), one.range()));
    Ok(named.collect())
}

/// The file as it is, except that `function`, or every generator, is replaced by its machine.
pub fn expand_in_file(source: &str, function: Option<&str>) -> Result<String> {
    in_file(source, function, &as_written)
}

/// The file, with that generator replaced by what `lower` makes of it.
pub fn replace(
    source: &str,
    name: &str,
    lower: impl Fn(&Plan) -> Result<String>,
) -> Result<String> {
    in_file(source, Some(name), &|generator| lower(&plan(generator)?))
}

fn in_file(source: &str, name: Option<&str>, lower: splice::Lower) -> Result<String> {
    find::generators(source)?.splice(0..source.len(), &chosen(source, name)?, lower)
}

/// The state diagram of `function`. With no function, those of all, each after a comment.
pub fn diagram(source: &str, function: Option<&str>) -> Result<String> {
    describe(source, function, "%%", states::draw)
}

/// What each state of `function` saves and why, or that for every generator in the file.
pub fn explain(source: &str, function: Option<&str>) -> Result<String> {
    describe(source, function, "#", states::explain)
}

type Dump = fn(&Plan) -> String;

fn describe(source: &str, name: Option<&str>, comment: &str, dump: Dump) -> Result<String> {
    let generators = chosen(source, name)?;
    let mut texts = Vec::new();
    for generator in &generators {
        let title = (generators.len() > 1).then(|| format!("{comment} {}\n", generator.path()));
        texts.push(title.unwrap_or_default() + &dump(&plan(generator)?));
    }
    Ok(texts.join("\n"))
}

fn machines(source: &str, name: &str, lower: splice::Lower) -> Result<String> {
    let found = find::generators(source)?;
    let machine = |generator| found.whole_machine(&generator, lower);
    let machines = chosen(source, Some(name))?.into_iter().map(machine);
    Ok(machines.collect::<Result<Vec<_>>>()?.join("\n"))
}

/// The generators that go by `name`, or all of them. There is at least one.
fn chosen(source: &str, name: Option<&str>) -> Result<Vec<Generator>> {
    let all = find::generators(source)?.generators;
    let mut generators = all.clone();
    if let Some(name) = name {
        // `walk` is the whole path of a function, and only the end of `Tree::walk`.
        let is_whole = |one: &Generator| one.path() == name || one.name_among(&all) == name;
        if generators.iter().any(is_whole) {
            generators.retain(is_whole);
        } else {
            generators.retain(|generator| generator.is_called(name));
        }
    }
    let message = match name {
        _ if !generators.is_empty() => return Ok(generators),
        Some(name) if !all.is_empty() => {
            let known: Vec<String> = all.iter().map(|one| one.name_among(&all)).collect();
            let known = known.join("`, `");
            format!("no generator is called `{name}`; the file has `{known}`")
        }
        _ => "the file has no `generator!`".to_owned(),
    };
    Err(Error::new(Span::call_site(), message))
}

fn parse(generator: &Generator) -> Result<Function> {
    syntax::parse(generator.tokens.clone()).map_err(|error| find::placed(error, &generator.tokens))
}

fn as_written(generator: &Generator) -> Result<String> {
    code::of(parse(generator)?)
}

/// The analyses take any body. But a generator that the macro would refuse has no machine to show.
fn plan(generator: &Generator) -> Result<Plan> {
    let plan = Plan::of(parse(generator)?)?;
    if plan.function.lowering == Lowering::Heapless {
        accept::check(&plan)?;
    }
    Ok(plan)
}
