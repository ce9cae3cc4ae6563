//! A program in its two forms.

use anyhow::{Context, Result};

use crate::oracle;

/// Two Rust modules, each with a function `machine` that starts the program.
#[derive(Clone, Hash)]
pub struct Case {
    pub generator: String,
    pub oracle: String,
}

impl Case {
    /// `program` is one generator function named `program`.
    pub fn new(program: &str) -> Result<Case> {
        let function = oracle::translate(program).context("the program does not parse")?;
        let arguments: String = (0..function.sig.inputs.len())
            .map(|n| format!("Argument::new({}), ", 90 + n))
            .collect();
        let module = |items: &str, machine: &str| {
            format!(
                "use differential_runtime::*;\n{items}\n\
                 pub fn machine() -> Box<dyn Machine> {{ {machine} }}\n"
            )
        };
        Ok(Case {
            generator: module(
                &format!("unyield::generator!(\n{program});"),
                &format!("Box::new(program({arguments}))"),
            ),
            oracle: module(
                &quote::quote!(#function).to_string(),
                &format!("oracle::Oracle::boxed(Box::pin(program({arguments})))"),
            ),
        })
    }
}
