//! Compiles cases in batches, and runs each.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::libraries::{Libraries, Profile};
use crate::{Case, diagnostics};

/// Large enough to spread the cost of starting rustc and the linker.
const BATCH: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The logs were equal in every run.
    Agreed,
    /// The macro, or rustc on the macro's output, gave an error.
    Refused { reason: String, rendered: String },
    /// The logs differed, as this table shows.
    Mismatch(String),
    /// The process aborted or hung.
    Crashed(String),
    /// The oracle does not compile: the fault is the program's.
    Invalid(String),
}

pub struct Judge {
    libraries: Libraries,
}

impl Judge {
    pub fn new(profile: Profile) -> Result<Judge> {
        Ok(Judge {
            libraries: Libraries::build(profile)?,
        })
    }

    /// A verdict for each case. With a `cache` folder, batches that have not changed since the
    /// last call are run without being compiled again.
    pub fn verdicts(&self, cases: &[Case], cache: Option<&Path>) -> Result<Vec<Verdict>> {
        let scratch = tempfile::tempdir()?;
        let root = cache.unwrap_or(scratch.path());
        let batches = cases.par_chunks(BATCH).enumerate().map(|(number, cases)| {
            let folder = root.join(number.to_string());
            let mut rejected = self.compile_unless_cached(cases, &folder)?;
            (0..cases.len())
                .map(|index| {
                    rejected
                        .remove(&index)
                        .map_or_else(|| run(&folder, index), Ok)
                })
                .collect()
        });
        Ok(batches.collect::<Result<Vec<Vec<_>>>>()?.concat())
    }

    fn compile_unless_cached(
        &self,
        cases: &[Case],
        folder: &Path,
    ) -> Result<BTreeMap<usize, Verdict>> {
        let mut hasher = DefaultHasher::new();
        (cases, self.libraries.fingerprint).hash(&mut hasher);
        // Written last, so it also marks the folder as complete.
        let errors = folder.join(format!("errors-{:x}.json", hasher.finish()));
        if !errors.exists() {
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
            fs::create_dir_all(folder)?;
            fs::write(&errors, self.compile(cases, folder)?)?;
        }
        Ok(diagnostics::blame(&fs::read_to_string(errors)?))
    }

    /// Compiles the batch, leaving out rejected programs until it builds. Returns all the errors.
    fn compile(&self, cases: &[Case], folder: &Path) -> Result<String> {
        for (index, case) in cases.iter().enumerate() {
            fs::write(
                folder.join(format!("generator_{index}.rs")),
                &case.generator,
            )?;
            fs::write(folder.join(format!("oracle_{index}.rs")), &case.oracle)?;
        }
        let mut remaining: Vec<usize> = (0..cases.len()).collect();
        let mut all_errors = String::new();
        loop {
            fs::write(folder.join("main.rs"), main_source(&remaining))?;
            let output = self
                .libraries
                .rustc(folder)
                .output()
                .context("cannot run rustc")?;
            if output.status.success() {
                return Ok(all_errors);
            }
            let errors = String::from_utf8_lossy(&output.stderr);
            let rejected = diagnostics::blame(&errors);
            ensure!(
                !rejected.is_empty(),
                "rustc failed, and named no program:\n{errors}"
            );
            remaining.retain(|index| !rejected.contains_key(index));
            all_errors += &errors;
        }
    }
}

fn main_source(indices: &[usize]) -> String {
    let (mut modules, mut entries) = (String::new(), String::new());
    for n in indices {
        modules += &format!("mod generator_{n};\nmod oracle_{n};\n");
        entries += &format!(
            "({n}, Entry {{ generator: generator_{n}::machine, oracle: oracle_{n}::machine }}),\n"
        );
    }
    format!(
        "use differential_runtime::Entry;\n{modules}\
         fn main() -> std::process::ExitCode {{ differential_runtime::main(&[\n{entries}]) }}\n"
    )
}

/// Each program gets a process, so that an abort or a hang is blamed on the right one.
fn run(folder: &Path, index: usize) -> Result<Verdict> {
    let executable: PathBuf = folder.join("main");
    let output = Command::new(&executable).arg(index.to_string()).output();
    let output = output.with_context(|| format!("cannot run {}", executable.display()))?;
    let text = String::from_utf8_lossy;
    Ok(match output.status.code() {
        Some(0) => Verdict::Agreed,
        Some(code) if code == i32::from(differential_runtime::MISMATCH) => {
            Verdict::Mismatch(text(&output.stdout).into())
        }
        _ => Verdict::Crashed(format!("{}\n{}", output.status, text(&output.stderr))),
    })
}
