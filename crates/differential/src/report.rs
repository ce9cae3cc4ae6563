//! Counts verdicts, and puts them into words.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{Case, Judge, Verdict, program};

#[derive(Default)]
pub struct Report {
    pub agreed: usize,
    /// The seeds that were refused, by reason.
    refused: BTreeMap<String, Vec<u64>>,
    /// The seeds that mismatched, crashed or were invalid.
    pub failed: Vec<u64>,
    /// Seed, source and evidence: of each failure, and of the first refusal for each reason.
    pub details: String,
}

impl Report {
    /// Judges the programs of `seeds`, and adds them to the report.
    pub fn add(&mut self, judge: &Judge, seeds: Range<u64>, cache: Option<&Path>) -> Result<()> {
        let case =
            |seed| Case::new(&program::generate(seed)).with_context(|| format!("seed {seed}"));
        let cases = seeds.clone().map(case).collect::<Result<Vec<_>>>()?;
        for (seed, verdict) in seeds.zip(judge.verdicts(&cases, cache)?) {
            match &verdict {
                Verdict::Agreed => {
                    self.agreed += 1;
                    continue;
                }
                Verdict::Refused { reason, .. } => {
                    let alike = self.refused.entry(reason.clone()).or_default();
                    alike.push(seed);
                    if alike.len() > 1 {
                        continue;
                    }
                }
                _ => self.failed.push(seed),
            }
            self.details += &format!("// seed {seed}\n{}\n{verdict}\n", program::generate(seed));
        }
        Ok(())
    }

    pub fn refused(&self) -> usize {
        self.refused.values().map(Vec::len).sum()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (agreed, refused, failed) = (self.agreed, self.refused(), self.failed.len());
        let total = agreed + refused + failed;
        writeln!(
            f,
            "{total} programs: {agreed} agreed, {refused} refused, {failed} failed"
        )?;
        let mut reasons: Vec<_> = self.refused.iter().collect();
        reasons.sort_by_key(|(_, seeds)| Reverse(seeds.len()));
        for (reason, seeds) in reasons {
            let first = &seeds[..seeds.len().min(8)];
            writeln!(
                f,
                "{:6} refused: {reason}\n       first seeds: {first:?}",
                seeds.len()
            )?;
        }
        if failed > 0 {
            writeln!(f, "failed seeds: {:?}", self.failed)?;
        }
        Ok(())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Verdict::Agreed => writeln!(f, "agreed"),
            Verdict::Refused { rendered, .. } => write!(f, "refused:\n{rendered}"),
            Verdict::Mismatch(table) => write!(f, "MISMATCH in {table}"),
            Verdict::Crashed(how) => write!(f, "CRASHED: {how}"),
            Verdict::Invalid(error) => write!(f, "INVALID, the oracle does not compile:\n{error}"),
        }
    }
}
