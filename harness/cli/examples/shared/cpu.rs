//! Processor time, for the benchmarks. Only Linux tells.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

const TICK: Duration = Duration::from_millis(10);

struct Process {
    id: u32,
    parent: u32,
    /// Its own, and those of the children that it has waited for.
    ticks: u32,
}

fn process(id: u32) -> Option<Process> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let number = |index: usize| fields.get(index)?.parse::<u32>().ok();
    Some(Process { id, parent: number(1)?, ticks: (11..15).map(number).sum::<Option<_>>()? })
}

/// The time of this process and all below it, whether they have ended or not.
pub fn total() -> Result<Duration> {
    let entries = fs::read_dir("/proc").context("processor time is measured on Linux only")?;
    let ids = entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let all: Vec<_> = ids.filter_map(process).collect();
    let own = all.iter().filter(|process| process.id == std::process::id());
    Ok(TICK * own.map(|own| ticks_from(own, &all)).sum::<u32>())
}

fn ticks_from(top: &Process, all: &[Process]) -> u32 {
    let children = all.iter().filter(|process| process.parent == top.id);
    top.ticks + children.map(|child| ticks_from(child, all)).sum::<u32>()
}
