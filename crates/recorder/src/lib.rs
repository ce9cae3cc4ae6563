//! Records what a stepper shows, by running the example. Internal: not a stable interface.
//!
//! A copy of the source is instrumented ([`by_hand`] or [`generator`]) so that its first machine
//! reports each stop on standard output, between the example's own lines (`probe`). The copy is
//! compiled and run, and [`transcript`] takes the reports back out. What remains must be the
//! example's own output, to the byte. To learn what an early Dispose or Drop does, the program
//! runs again for each step, and is stopped there.

mod by_hand;
mod diagram;
mod generator;
mod transcript;

// These two go into the examples as text. They are modules here so that clippy sees them.
#[allow(dead_code, unused_imports, unused_macros)]
mod probe;
#[allow(dead_code, unused_imports, unused_macros)]
mod probe_generator;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use unyield_lower::view;

pub use diagram::check_transitions;

/// More than anyone will click through.
const MOST_STEPS: usize = 24;
/// The event of a last step in which the machine does nothing, and the example prints some more.
const THE_REST: &str = "The rest of the program runs.";
const PROBE: &str = include_str!("probe.rs");

/// A machine's run, as `steps.json` holds it and `theme/js/stepper.js` reads it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Recording {
    /// "Dispose" or "Drop", if the stepper offers it.
    pub clean_up: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// What has just happened, as a sentence.
    pub event: String,
    /// Where the machine stopped, counting from 1.
    pub line: Option<usize>,
    /// The state's id in the diagram. `None` once the machine is gone.
    pub state: Option<String>,
    pub fields: Vec<Field>,
    /// The output since the step before.
    pub printed: String,
    /// What disposing of the machine here does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clean_up: Option<Box<Step>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    /// `None` if the type is not `Debug`.
    pub value: Option<String>,
}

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

        let (mut steps, rest) = transcript::parse(&tools.run(&mut Command::new(&program))?)?;
        ensure!(
            steps.iter().map(|step| &*step.printed).collect::<String>() + &rest == output,
            "the instrumented copy does not print what output.txt holds"
        );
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

        for (step, reports) in steps.iter_mut().zip(1..) {
            if clean_up && step.state.is_some() {
                let mut stopped = Command::new(&program);
                stopped.env(probe::CLEAN_UP_AFTER, reports.to_string());
                let (rerun, _) = transcript::parse(&tools.run(&mut stopped)?)?;
                let last = rerun.into_iter().nth(reports);
                let last = last.with_context(|| format!("no clean-up at step {}", reports - 1))?;
                step.clean_up = Some(Box::new(last));
            }
        }

        if !rest.is_empty() {
            steps.push(Step {
                event: THE_REST.to_owned(),
                printed: rest,
                clean_up: None,
                ..steps[steps.len() - 1].clone()
            });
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
