//! The `unyield` command: to `generator!` what a decompiler is to C#.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, thread};

use clap::{Args, Parser};
use unyield_lower::view;

/// Enough for the deepest nesting that the macro accepts, even in a debug build.
const STACK_BYTES: usize = 64 << 20;

/// Shows the state machines that `unyield::generator!` makes.
#[derive(Parser)]
#[command(name = "unyield", version)]
enum Command {
    /// Print the machine of FUNCTION as Rust, or the whole file with every generator expanded
    Expand(Target),
    /// Print the mermaid state diagram of FUNCTION, or of every generator in the file
    Diagram(Target),
    /// Print what each state of FUNCTION saves, and why
    Explain(Target),
}

#[derive(Args)]
struct Target {
    /// A Rust source file, or `-` for standard input
    file: PathBuf,
    /// A generator in it: `walk`, or `Tree::walk` (with its type, trait or module) if several have that name
    function: Option<String>,
}

fn main() -> ExitCode {
    let command = Command::parse();
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = worker
        .spawn(|| run(command))
        .expect("a thread can be started");
    match worker.join().expect("the viewer does not panic") {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<(), String> {
    let (Command::Expand(target) | Command::Diagram(target) | Command::Explain(target)) = &command;
    let (file, source) = match target.file == Path::new("-") {
        true => (Path::new("<stdin>"), io::read_to_string(io::stdin())),
        false => (&*target.file, fs::read_to_string(&target.file)),
    };
    let source = source.map_err(|error| format!("error: {}: {error}", file.display()))?;
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");

    let text = match command {
        Command::Expand(_) => view::expand(&source, target.function.as_deref()),
        Command::Explain(_) => view::explain(&source, target.function.as_deref()),
        Command::Diagram(_) => view::diagram(&source, target.function.as_deref()),
    };
    let text = text.map_err(|errors| describe(file, errors))?;
    match io::stdout().write_all(text.as_bytes()) {
        // `head` has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| format!("error: cannot write the output: {error}")),
    }
}

fn describe(file: &Path, errors: syn::Error) -> String {
    let describe = |error: syn::Error| {
        let (span, file) = (error.span(), file.display());
        match span.source_text() {
            Some(_) => format!(
                "error: {file}:{}:{}: {error}",
                span.start().line,
                span.start().column + 1
            ),
            None => format!("error: {file}: {error}"),
        }
    };
    errors
        .into_iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join("\n")
}
