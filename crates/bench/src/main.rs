//! Measures `generator!` against hand-written iterators and its peers. See docs/benchmark.md.

#![cfg_attr(nightly, feature(gen_blocks))]

mod cases;
mod inputs;
mod measure;
mod process;
mod sinks;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use bench_results::{Consumer, Contender, INSTRUCTIONS, Results, Row, Rows};
use clap::{Parser, Subcommand};

use process::{output, root};

const COMMAND: &str = "cargo run --release -p bench";

/// Measures every contender in every way, and writes crates/bench/results.json.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    mode: Option<Mode>,
}

#[derive(Subcommand)]
enum Mode {
    /// Count the instructions of `generator!` and of hand-written code, and write nothing
    Quick,
    /// Time the build of a short and of a long generator, and write nothing
    Growth,
    #[command(hide = true)]
    UnderCallgrind { cases: Vec<usize> },
    #[command(hide = true)]
    GenRows { file: PathBuf },
}

fn main() -> Result<()> {
    let mode = Arguments::parse().mode;
    ensure!(
        !cfg!(debug_assertions),
        "a debug build would mislead: run `{COMMAND}`"
    );
    match mode {
        None => full()?,
        Some(Mode::Quick) => {
            let wanted = |who| matches!(who, Contender::Hand | Contender::Unyield);
            print_summary(&checked(measure::rows(wanted, false)?)?)?;
        }
        Some(Mode::Growth) => measure::growth::print()?,
        Some(Mode::UnderCallgrind { cases }) => {
            measure::instructions::run_between_boundaries(&cases)
        }
        Some(Mode::GenRows { file }) => {
            fs::write(
                file,
                serde_json::to_string(&measure::rows(|who| who == Contender::Gen, true)?)?,
            )?;
        }
    }
    Ok(())
}

fn full() -> Result<()> {
    let valgrind = output(Command::new("valgrind").arg("--version"))?;
    let mut rows = measure::rows(|_| true, true)?;
    let nightly = output(on_nightly("rustc").arg("--version")).ok();
    match nightly {
        Some(_) => rows.extend(gen_rows()?),
        None => eprintln!("rustup has no nightly toolchain, so `gen` is not measured"),
    }
    let results = Results {
        rows: checked(rows)?,
        command: COMMAND.into(),
        compiler: output(Command::new("rustc").arg("--version"))?,
        nightly,
        valgrind,
        hardware: hardware()?,
        builds: measure::build::all()?,
    };
    fs::write(
        root().join(bench_results::PATH),
        serde_json::to_string_pretty(&results)? + "\n",
    )?;
    print_summary(&results.rows)?;
    println!("\nWrote {}", bench_results::PATH);
    Ok(())
}

fn on_nightly(program: &str) -> Command {
    let mut rustup = Command::new("rustup");
    rustup.current_dir(root()).args(["run", "nightly", program]);
    rustup
}

/// Builds this program again with the nightly compiler, and has it measure `gen`.
fn gen_rows() -> Result<Vec<Row>> {
    eprintln!("Building and measuring with the nightly compiler");
    let target = root().join("target/bench-nightly");
    let mut cargo = on_nightly("cargo");
    cargo
        .args(["rustc", "--release", "--package=bench", "--target-dir"])
        .arg(&target);
    output(cargo.args(["--", "--cfg=nightly"]))?;
    let file = tempfile::NamedTempFile::new()?;
    output(
        Command::new(target.join("release/bench"))
            .arg("gen-rows")
            .arg(file.path()),
    )?;
    Ok(serde_json::from_str(&fs::read_to_string(file)?)?)
}

/// Fails unless every run of a workload gave the same items.
fn checked(rows: Vec<Row>) -> Result<Rows> {
    let rows = Rows(rows);
    for row in &rows.0 {
        let Row {
            workload,
            contender,
            consumer,
            ..
        } = row;
        let hand = rows
            .get(workload, Contender::Hand, Consumer::For)
            .context("no baseline")?;
        ensure!(
            (row.items, row.checksum) == (hand.items, hand.checksum),
            "{workload}: {} with `{}` gave other items than the hand-written iterator",
            contender.name(),
            consumer.name(),
        );
    }
    Ok(rows)
}

fn hardware() -> Result<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").context("cannot read /proc/cpuinfo")?;
    let model = cpuinfo
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let model = model.map_or("unnamed processor", |(_, name)| name);
    let cores = thread::available_parallelism()?;
    Ok(format!(
        "{model}, {cores} cores, {} {}",
        env::consts::ARCH,
        env::consts::OS
    ))
}

fn print_summary(rows: &Rows) -> Result<()> {
    println!("\nInstructions per item: generator! / by hand = ratio");
    println!(
        "{:10}{:>24}{:>24}{:>24}{:>16}",
        "", "for", "dyn", "fold", "bytes"
    );
    for workload in rows.workloads() {
        print!("{workload:10}");
        let mut sizes = String::new();
        for consumer in Consumer::ALL {
            let ours = rows
                .get(workload, Contender::Unyield, consumer)
                .context("no row")?;
            let hand = rows.baseline(ours).context("no baseline")?;
            let [a, b] = [ours, hand].map(Row::instructions_per_item);
            print!("{:>24}", format!("{a:.1} / {b:.1} = {:.2}", a / b));
            sizes = format!("{} / {}", ours.bytes, hand.bytes);
        }
        println!("{sizes:>16}");
    }
    println!("\nGeometric mean of the ratios");
    for who in rows.contenders().skip(1) {
        print!("{:11}", who.name());
        for consumer in Consumer::ALL {
            print!(
                "{:>23.3} ",
                rows.mean(who, consumer, INSTRUCTIONS)
                    .context("a row is missing")?
            );
        }
        println!();
    }
    println!();
    for target in rows
        .targets()
        .iter()
        .filter(|target| target.outcome.is_some())
    {
        println!(
            "{:42}{:26}{}",
            target.goal,
            target.measured(),
            target.verdict()
        );
    }
    Ok(())
}
