//! Runs the differential test on as many programs as you like, or on one.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use differential::{Case, Judge, Profile, Report, Verdict, program, shrink};

/// Compares `generator!` with rustc's own coroutines on random programs.
#[derive(Parser)]
enum Command {
    /// Judge many programs, and count the verdicts
    Run {
        count: u32,
        /// The first seed
        #[arg(long, default_value_t = 0)]
        from: u32,
    },
    /// Print programs and their verdicts
    Show {
        /// Seeds, or files that each hold a program
        #[arg(required = true)]
        programs: Vec<String>,
    },
    /// Cut programs down to the lines that make them fail or be refused
    Shrink {
        /// Seeds, or files that each hold a program
        #[arg(required = true)]
        programs: Vec<String>,
    },
}

fn main() -> Result<ExitCode> {
    let passed = match Command::parse() {
        Command::Run { count, from } => run(from.into(), count.into())?,
        Command::Show { programs } => show(&programs, false)?,
        Command::Shrink { programs } => show(&programs, true)?,
    };
    Ok(if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn run(from: u64, count: u64) -> Result<bool> {
    const STEP: u64 = 800;
    let judge = Judge::new(Profile::Release)?;
    let mut report = Report::default();
    for done in (0..count).step_by(STEP as usize) {
        let end = count.min(done + STEP);
        report.add(&judge, from + done..from + end, None)?;
        print!("{}", std::mem::take(&mut report.details));
        eprintln!(
            "{end} of {count}: {} refused, {} failed",
            report.refused(),
            report.failed.len()
        );
    }
    print!("{report}");
    Ok(report.failed.is_empty())
}

fn show(names: &[String], shrinking: bool) -> Result<bool> {
    let programs = names
        .iter()
        .map(|name| load(name))
        .collect::<Result<Vec<_>>>()?;
    let case =
        |(name, program): (&String, &String)| Case::new(program).with_context(|| name.clone());
    let cases = names
        .iter()
        .zip(&programs)
        .map(case)
        .collect::<Result<Vec<_>>>()?;
    let judge = Judge::new(Profile::Release)?;
    let verdicts = judge.verdicts(&cases, None)?;
    let mut passed = true;
    for (name, (mut program, mut verdict)) in names.iter().zip(programs.into_iter().zip(verdicts)) {
        if shrinking && verdict != Verdict::Agreed {
            (program, verdict) = shrink(&judge, program, verdict)?;
        }
        println!("// {name}\n{program}\n{verdict}");
        passed &= matches!(verdict, Verdict::Agreed | Verdict::Refused { .. });
    }
    Ok(passed)
}

fn load(name: &str) -> Result<String> {
    if let Ok(seed) = name.parse() {
        return Ok(program::generate(seed));
    }
    let text = fs::read_to_string(name).with_context(|| format!("cannot read {name}"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
