//! Takes the probe's reports back out of what an instrumented example printed.

use anyhow::{Result, bail};

use crate::probe::{OPAQUE, PART, REPORT};
use crate::{Field, Step};

/// Returns the steps, and what was printed after the last of them.
pub fn parse(stdout: &str) -> Result<(Vec<Step>, String)> {
    let mut steps = Vec::new();
    let mut rest = stdout;
    while let Some((printed, after)) = rest.split_once(REPORT)
        && let Some((report, after)) = after.split_once(&format!("{REPORT}\n"))
    {
        steps.push(step(report, printed)?);
        rest = after;
    }
    Ok((steps, rest.to_owned()))
}

fn step(report: &str, printed: &str) -> Result<Step> {
    let parts: Vec<&str> = report.split(PART).collect();
    let [event, line, state, ref fields @ ..] = parts[..] else {
        bail!("the example prints {REPORT:?}, which the recorder keeps for its reports");
    };
    let fields = fields.as_chunks().0.iter().map(|&[name, value]| Field {
        name: name.to_owned(),
        value: (value != OPAQUE).then(|| value.to_owned()),
    });
    Ok(Step {
        event: event.to_owned(),
        line: line.parse().ok(),
        state: (!state.is_empty()).then(|| state.to_owned()),
        fields: fields.collect(),
        printed: printed.to_owned(),
        clean_up: None,
    })
}
