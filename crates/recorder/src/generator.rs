//! Instruments a `generator!` function.

use anyhow::{Result, bail};

pub fn diagram(_: &str, name: &str) -> Result<String> {
    bail!("there is no struct `{name}`, and `generator!` functions cannot be recorded yet")
}

pub fn instrument(source: &str, name: &str) -> Result<String> {
    diagram(source, name)
}
