//! How far the inputs of each shader went.

use std::fmt;

use naga_parity_pipeline::Reach;
use naga_parity_support::counted;
use naga_parity_triage::printable;
use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub struct Reaches(Vec<OfFile>);

#[derive(Clone, Serialize)]
struct OfFile {
    path: String,
    #[serde(flatten)]
    reach: Reach,
    /// Its author says what it must give, and so has chosen what it is to reach.
    #[serde(skip)]
    authored: bool,
}

impl OfFile {
    fn percent(&self) -> usize {
        (100 * self.reach.reached).checked_div(self.reach.statements).unwrap_or(100)
    }
}

impl Reaches {
    pub fn add(&mut self, path: String, reach: Reach, authored: bool) {
        let index = self.0.partition_point(|other| other.path < path);
        self.0.insert(index, OfFile { path, reach, authored });
    }
}

impl fmt::Display for Reaches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut percents: Vec<_> =
            self.0.iter().filter(|it| it.reach.runs).map(OfFile::percent).collect();
        percents.sort_unstable();
        if let Some(median) = percents.get(percents.len().saturating_sub(1) / 2) {
            let (run, all) = (percents.len(), counted(self.0.len() as u64, "shader"));
            let of_several = if run > 1 { "a median of " } else { "" };
            writeln!(
                f,
                "inputs: {run} of {all} can run, with {of_several}{median}% of the statements reached"
            )?;
        }
        for file in self.0.iter().filter(|it| !it.authored || !it.reach.runs) {
            let Reach { statements, reached, runs, obstacle: Some(obstacle), .. } = &file.reach
            else {
                continue;
            };
            let state = match runs {
                true => format!("{reached} of {statements} statements reached"),
                false => "NOT EXECUTED".into(),
            };
            writeln!(f, "{}", printable(&format!("{}: {state}: {obstacle}", file.path)))?;
        }
        Ok(())
    }
}
