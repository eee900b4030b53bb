//! Turns the files that libFuzzer leaves when it stops into reports.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use indicatif::ProgressBar;
use naga_parity_campaign::libfuzzer::generator;
use naga_parity_load::Subject;
use naga_parity_pipeline::{Depth, Evidence, Finding, Kind, Pipeline, Target};
use naga_parity_triage::{Hit, KnownFindings, Origin, RecordOptions, Recorder, Reduce, Store};

use super::probe;
use crate::{options, reducing};

/// What libFuzzer saw, by the name that it gave `path`. `None` for any other file.
pub fn kind_of(path: &Path) -> Option<Kind> {
    match path.file_name()?.to_str()?.split_once('-')?.0 {
        "crash" | "oom" | "leak" => Some(Kind::Crash),
        "timeout" => Some(Kind::Timeout),
        _ => None,
    }
}

/// Judges the artifact at `path` and reports what it gives. Repeating it changes nothing.
pub fn import(
    path: &Path,
    kind: Kind,
    reports: &Path,
    pipeline: &mut Pipeline,
    reduce_time: Duration,
) -> anyhow::Result<()> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    // libFuzzer names an artifact by a hash of its bytes.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if Store::new(reports).has_seen(&name, &bytes) {
        return Ok(());
    }
    eprintln!("judging {}", path.display());
    let options = RecordOptions { run: Some(name.to_string()), ..RecordOptions::default() };
    let recorder = Recorder::new(reports, KnownFindings::load(reports)?, options);

    let (subject, fatal) = probe::bytes(&bytes, pipeline.settings())?;
    let origin = Origin::Bytes(&bytes);
    if let Some(finding) = &fatal {
        recorder.record_unconfirmed(pipeline, Hit { subject: &subject, finding, origin }, false)?;
    } else if !record_findings(&recorder, pipeline, &subject, &bytes, reduce_time)? {
        // It may need the sanitizer, a busy machine or another version of the generator.
        let message = format!("libFuzzer stopped on an input that passes here: {name}");
        let finding = &probe::fatal_finding(kind, Target::Ir, message, Evidence::default());
        recorder.record_unconfirmed(pipeline, Hit { subject: &subject, finding, origin }, true)?;
    }
    Ok(recorder.finish()?)
}

/// Says whether any finding explains why the fuzzer stopped.
fn record_findings(
    recorder: &Recorder,
    pipeline: &mut Pipeline,
    subject: &Subject,
    bytes: &[u8],
    reduce_time: Duration,
) -> anyhow::Result<bool> {
    let jobs = options::cores();
    let reduce = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
        reducing::reduce(pipeline, subject, finding, reduce_time, jobs, &ProgressBar::hidden())
    };
    let reduce = (!reduce_time.is_zero()).then_some(&reduce as Reduce);
    let mut explained = false;
    let (origin, unfenced) =
        (Origin::Bytes(bytes), generator(pipeline.settings()).unfenced_case(bytes));
    let compared = unfenced.iter().map(|subject| (subject, Depth::ChangesOnly));
    for (subject, depth) in [(subject, Depth::Full)].into_iter().chain(compared) {
        for finding in &pipeline.judge(subject, depth)?.findings {
            explained |=
                !recorder.record(pipeline, Hit { subject, finding, origin }, reduce)?.known;
        }
    }
    Ok(explained)
}
