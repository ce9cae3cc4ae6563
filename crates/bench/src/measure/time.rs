//! Wall time, from Criterion.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result};
use criterion::Criterion;
use serde_json::Value;

use crate::cases::Case;
use crate::inputs::INPUTS;

/// The median time of one run, in nanoseconds.
pub fn median(case: &Case) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let name = format!("{}-{:?}-{:?}", case.workload, case.contender, case.consumer).to_lowercase();
    Criterion::default()
        .output_directory(folder.path())
        .warm_up_time(Duration::from_millis(150))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(2000)
        .bench_function(&name, |bencher| {
            bencher.iter(|| (case.run)(black_box(&INPUTS)))
        });
    let file = folder.path().join(name).join("new/estimates.json");
    let text =
        fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let median = serde_json::from_str::<Value>(&text)?["median"]["point_estimate"].as_f64();
    Ok(median.context("Criterion gave no median")?.round())
}
