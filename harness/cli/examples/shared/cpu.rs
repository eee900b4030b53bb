//! Processor time, for the benchmarks.

/// The time that this process and its ended children have run for. Only Linux tells.
pub fn cpu_seconds() -> Option<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    Some(ticks.map(|field| field.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_PER_SECOND)
}
