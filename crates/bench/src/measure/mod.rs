//! The instruments.

pub mod build;
pub mod growth;
pub mod instructions;
mod project;
mod time;

use anyhow::Result;
use bench_results::{Contender, Row};

use crate::cases;
use crate::inputs::INPUTS;

/// Measures every case of the contenders that are `wanted`.
pub fn rows(wanted: impl Fn(Contender) -> bool, timed: bool) -> Result<Vec<Row>> {
    let cases = cases::all();
    let chosen: Vec<usize> = (0..cases.len())
        .filter(|&index| wanted(cases[index].contender))
        .collect();
    let row = |(&index, instructions)| {
        let case: &cases::Case = &cases[index];
        let census = (case.census)(&INPUTS);
        let checksum = (case.run)(&INPUTS);
        // A second run, as under callgrind, so that what is set up once is not counted.
        let heap = allocation_counter::measure(|| _ = (case.run)(&INPUTS));
        Ok(Row {
            workload: case.workload.into(),
            contender: case.contender,
            consumer: case.consumer,
            items: census.items,
            checksum,
            bytes: census.bytes,
            allocations: heap.count_total,
            instructions,
            nanoseconds: timed.then(|| time::median(case)).transpose()?,
        })
    };
    chosen
        .iter()
        .zip(instructions::count(&chosen)?)
        .map(row)
        .collect()
}
