//! Instruments a `generator!` function: the compiler puts in calls to `probe_generator`.

use anyhow::Result;

const PROBE: &str = include_str!("probe_generator.rs");

pub fn instrument(source: &str, name: &str) -> Result<String> {
    let traced = unyield_lower::view::trace(source, name)?;
    Ok(format!(
        "{traced}\nmod probe_generator {{\n{PROBE}}}\n\
         use probe_generator::{{created, recorded, suspended}};\n"
    ))
}
