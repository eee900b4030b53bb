//! The first tier with two jobs, against one.

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::program;

const ROUNDS: u32 = 3;

pub fn run() -> Result<()> {
    let mut seconds = [0.0; 2];
    for _ in 0..ROUNDS {
        for (jobs, total) in ["1", "2"].into_iter().zip(&mut seconds) {
            *total += campaign(jobs)?;
        }
    }
    println!("cases a second with two jobs, against one     {:5.2}", seconds[0] / seconds[1]);
    Ok(())
}

fn campaign(jobs: &str) -> Result<f64> {
    let reports = tempfile::tempdir()?;
    let output = Command::new(program()?)
        .args(["fuzz", "--seed=1", "--cases=1000", "--checks=emit,diff,spirv-val"])
        .args(["--reduce-time=0s", "--format=json", "--jobs", jobs, "--reports"])
        .arg(reports.path())
        .output()?;
    let summary: Value = serde_json::from_slice(&output.stdout)?;
    summary["seconds"].as_f64().context("the summary has no time")
}
