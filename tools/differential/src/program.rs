//! The text of a program becomes an oracle and two generators, which the runtime's driver compares.

use anyhow::{Context, Result};
use differential_runtime::{DIFFERED, HUNG};
use quote::ToTokens;
use syn::{FnArg, Signature};

use crate::compile::{Compiler, Runnable, Unit};
use crate::{Verdict, Verdicts, oracle};

/// In a file of programs, each starts with this and its name.
const CASE: &str = "// Case: ";

/// A program with this line, and a year after it, is compiled in that edition.
pub const EDITION: &str = "// Edition: ";

/// What is above this line is plain Rust, and each form gets it as it is.
const DIVIDER: &str = "// ---\n";

/// The oracle is made from the function below this line, if there is one.
const BEHAVES_AS: &str = "// Behaves as:\n";

/// A method needs a type from its own crate, so this takes the place of the runtime's `Pair`.
const OWN_PAIR: &str = "
    #[derive(Clone)]
    struct Pair { left: Guard, right: Guard }
    fn pair(label: u32) -> Pair { Pair { left: guard(label), right: guard(label) } }
    impl Argument for Pair { fn new(label: u32) -> Pair { pair(label) } }
";

/// The programs in a file.
pub fn split(file: &str) -> Vec<String> {
    let text = file.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if !text.contains(CASE) {
        return vec![text];
    }
    let cases = text.split(CASE).skip(1);
    cases.map(|case| format!("{CASE}{case}")).collect()
}

/// `name` tells this set of programs from the others in the cache.
pub fn judge(compiler: &Compiler, name: &str, programs: &[String]) -> Result<Vec<Verdicts>> {
    let units = programs.iter().map(|program| unit(program));
    compiler.judge(name, &units.collect::<Result<Vec<_>>>()?, compare)
}

/// `program` has one generator function, named `program`.
pub fn unit(program: &str) -> Result<Unit> {
    let (items, functions) = program.split_once(DIVIDER).unwrap_or(("", program));
    let (generator, meaning) = functions
        .split_once(BEHAVES_AS)
        .unwrap_or((functions, functions));
    let meaning = oracle::parse(meaning).with_context(|| format!("cannot parse\n{program}"))?;
    let call = call(&meaning.sig);
    let is_method = meaning.sig.receiver().is_some();

    let module = |function: String, machine: &str| {
        let function = if is_method {
            format!("{OWN_PAIR}impl Pair {{\n{function}\n}}")
        } else {
            function
        };
        format!(
            "use differential_runtime::*;\n{items}{function}\n\
             pub fn machine() -> Box<dyn Machine> {{ Box::new({machine}) }}\n\
             pub fn main() {{ compare_all(machine, oracle::machine) }}"
        )
    };
    let through_macro = |function: &str| format!("unyield::generator!({function});");

    // `+ Clone` would choose the heapless lowering.
    let not_clone = generator.replace(" + Clone {", " {");
    let heapless_machine = if not_clone == generator {
        call.clone()
    } else {
        format!("Cloning::new({call})")
    };
    let oracle_machine = if oracle::is_fallible(&meaning) {
        format!("coroutine::Oracle::fallible({call})")
    } else {
        format!("coroutine::Oracle::new({call})")
    };
    let oracle = oracle::translate(meaning).to_token_stream().to_string();
    let heapless = format!("#[heapless]\n{generator}");
    let is_named = |edition: &u16| program.contains(&format!("{EDITION}{edition}"));
    Ok(Unit {
        edition: [2018, 2021].into_iter().find(is_named).unwrap_or(2024),
        oracle: module(oracle, &oracle_machine),
        default: module(through_macro(&not_clone), &call),
        heapless: module(through_macro(&heapless), &heapless_machine),
    })
}

fn call(signature: &Signature) -> String {
    let argument = |(input, label): (&FnArg, u32)| {
        let written = match input {
            FnArg::Typed(input) => input.ty.to_token_stream().to_string(),
            FnArg::Receiver(_) => String::new(),
        };
        // A generic parameter does not say what to pass, so its spelling decides.
        match written.split(' ').collect::<Vec<_>>()[..] {
            ["impl", "Iterator", ..] => format!("guards({label}), "),
            ["impl", "Fn", ..] => format!("closure({label}), "),
            ["T"] => format!("guard({label}), "),
            _ => format!("Argument::new({label}), "),
        }
    };
    let arguments: String = signature.inputs.iter().zip(90..).map(argument).collect();
    let owner = signature.receiver().map_or("", |_| "Pair::");
    format!("{owner}program({arguments})")
}

/// The generator's own process runs the oracle too.
fn compare(_oracle: &Runnable, generator: &Runnable) -> Result<Verdict> {
    let output = generator.run("")?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ok(match output.status.code() {
        Some(0) => Verdict::Agreed,
        Some(DIFFERED) => Verdict::Differed(text(&output.stdout)),
        Some(HUNG) => Verdict::Crashed("a hang\n".into()),
        _ => Verdict::Crashed(format!("{}\n{}", output.status, text(&output.stderr))),
    })
}
