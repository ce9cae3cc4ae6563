//! Records what a stepper shows, by running the example. Internal: not a stable interface.
//!
//! A copy of the source is instrumented ([`by_hand`] or [`generator`]) so that its first machine
//! reports each stop on standard output, between the example's own lines (`probe`). The copy is
//! compiled and run, and [`transcript`] takes the reports back out. What remains must be the
//! example's own output, to the byte. To learn what an early Dispose or Drop does, the program
//! runs again for each call, with the clean-up in its place.
//!
//! The C# side of a stepper is recorded by `tools/book/csharp`, in the same form.

mod agreement;
mod by_hand;
mod diagram;
mod generator;
mod recording;
mod tracer;
mod transcript;

// These two go into the examples as text. They are modules here so that clippy sees them.
#[allow(dead_code, unused_imports, unused_macros)]
mod probe;
#[allow(dead_code, unused_imports, unused_macros)]
mod probe_generator;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use unyield_lower::view;

pub use agreement::check_agreement;
pub use diagram::check_transitions;
pub use recording::{Field, Finally, Recording, Source, Step};

/// More than anyone will click through.
const MOST_STEPS: usize = 24;
const PROBE: &str = include_str!("probe.rs");

/// Compiles and runs programs for the recorder.
pub trait Toolchain {
    /// Returns the executable.
    fn compile(&self, source: &str) -> Result<PathBuf>;
    /// Returns what the program printed.
    fn run(&self, program: &mut Command) -> Result<String>;
}

/// A machine to follow.
pub struct Machine<'a> {
    /// The whole example. Recorded lines are lines of this text.
    pub source: &'a str,
    /// The struct of a machine lowered by hand, or a `generator!` function.
    pub name: &'a str,
}

impl Machine<'_> {
    /// The diagram that the compiler draws. A machine lowered by hand has none.
    pub fn generated_diagram(&self) -> Result<Option<String>> {
        match self.is_by_hand()? {
            true => Ok(None),
            false => Ok(Some(view::diagram(self.source, Some(self.name))?)),
        }
    }

    /// Runs the example, which must print `output`. With `clean_up`, also records what
    /// disposing of the machine does at each step.
    pub fn record(&self, output: &str, clean_up: bool, tools: &dyn Toolchain) -> Result<Recording> {
        let (instrumented, operation) = match self.is_by_hand()? {
            true => (by_hand::instrument(self, clean_up)?, "Dispose"),
            false => (generator::instrument(self.source, self.name)?, "Drop"),
        };
        // Tokens print a comment as an attribute, and the toolchain reads `//! Needs:` as text.
        let header = self.source.split_inclusive('\n');
        let header: String = header.take_while(|line| line.starts_with("//!")).collect();
        let program = tools
            .compile(&format!(
                "{header}{instrumented}\nmod probe {{\n{PROBE}}}\n"
            ))
            .context("cannot use the instrumented copy")?;

        let mut steps = transcript::parse(&tools.run(&mut Command::new(&program))?)?;
        ensure!(
            steps.len() > 1,
            "the example never pulls from a `{}`",
            self.name
        );
        ensure!(
            steps.len() < MOST_STEPS,
            "its first `{}` makes too many steps; a stepper has room for {MOST_STEPS}",
            self.name
        );

        let printed = steps
            .iter()
            .flat_map(|it| [&*it.printed, &it.printed_after]);
        ensure!(
            printed.collect::<String>() == output,
            "the instrumented copy does not print what output.txt holds"
        );

        for taken in (1..steps.len()).filter(|_| clean_up) {
            let mut stopped = Command::new(&program);
            stopped.env(probe::CLEAN_UP_AFTER, taken.to_string());
            let rerun = transcript::parse(&tools.run(&mut stopped)?)?;
            let last = rerun.into_iter().nth(taken);
            let last = last.with_context(|| format!("no clean-up at step {}", taken - 1))?;
            steps[taken - 1].clean_up = Some(Box::new(last));
        }
        let clean_up = clean_up.then(|| operation.to_owned());
        Ok(Recording { clean_up, steps })
    }

    fn is_by_hand(&self) -> Result<bool> {
        let items = syn::parse_file(self.source)?.items;
        let named = |item: &_| matches!(item, syn::Item::Struct(item) if item.ident == self.name);
        Ok(items.iter().any(named))
    }
}
