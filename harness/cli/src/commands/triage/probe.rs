//! Judges a case in a child process, because it may hang naga, abort it or use up memory.
//!
//! Only what runs inside this program is tried. Workers have limits of their own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use naga_parity_campaign::libfuzzer;
use naga_parity_emitters::BackEnd;
use naga_parity_load::{Subject, stored};
use naga_parity_pipeline::{
    Blame, Check, Depth, Evidence, Finding, Kind, Pipeline, Settings, Target,
};
use wait_timeout::ChildExt;

use crate::Exit;
use crate::options::PipelineArgs;

/// The tool of a finding that killed or hung the whole program.
const TOOL: &str = "naga-parity";

/// libFuzzer's own limit.
const MOST_MEMORY: usize = 2 << 30;

const INPUT: &str = "input.bin";
const CASE: &str = "case.case";
const STAGE: &str = "stage";
const LOG: &str = "log";

/// Whether the case of `finding` is unsafe to judge in this process.
pub fn is_fatal(finding: &Finding) -> bool {
    finding.tool.as_deref() == Some(TOOL)
}

pub fn fatal_finding(kind: Kind, target: Target, message: String, evidence: Evidence) -> Finding {
    let (check, blame, tool) = (Check::Emit, Blame::Undecided, Some(TOOL.to_owned()));
    let (sides_differ, despite_fixes, route, values, detail, detour) = Default::default();
    Finding {
        check,
        kind,
        target,
        blame,
        sides_differ,
        other_side_stopped: false,
        despite_fixes,
        message,
        tool,
        route,
        values,
        detail,
        detour,
        evidence,
    }
}

/// The case that a fuzzer's bytes stand for, and how the child ended if not well.
pub fn bytes(bytes: &[u8], settings: &Settings) -> anyhow::Result<(Subject, Option<Finding>)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(INPUT), bytes)?;
    let finding = supervise(folder.path(), settings)?;
    let generated = fs::read_to_string(folder.path().join(CASE)).unwrap_or_default();
    Ok((stored::from_str(&generated).unwrap_or_default(), finding))
}

/// How the child ended on `subject`, if not well.
pub fn case(subject: &Subject, settings: &Settings) -> anyhow::Result<Option<Finding>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(CASE), stored::to_string(subject))?;
    supervise(folder.path(), settings)
}

fn supervise(folder: &Path, settings: &Settings) -> anyhow::Result<Option<Finding>> {
    let mut command = Command::new(&settings.worker_program);
    // A child that died of the user's Ctrl-C would count as a crash.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let started = Instant::now();
    let mut child = command
        .args(["triage", "probe"])
        .arg(folder)
        .arg(format!("--baseline={}", settings.baseline))
        .arg(format!("--candidate={}", settings.candidate))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(folder.join(LOG))?)
        .spawn()
        .with_context(|| format!("cannot start {}", settings.worker_program.display()))?;
    // Held apart, since waiting would close it, and that tells the child to stop.
    let _lifeline = child.stdin.take();
    let status = child.wait_timeout(settings.time_limit)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }

    let log = String::from_utf8_lossy(&fs::read(folder.join(LOG))?).into_owned();
    // On a busy machine the child can overrun the limit and end before the wait begins.
    let (kind, message) = match status.filter(|_| started.elapsed() <= settings.time_limit) {
        Some(status) if status.success() => return Ok(None),
        Some(status) => {
            let said = log.lines().find(|line| !line.is_empty());
            (Kind::Crash, said.map_or_else(|| status.to_string(), str::to_owned))
        }
        None => {
            let limit = humantime::format_duration(settings.time_limit);
            (Kind::Timeout, format!("no verdict within {limit}"))
        }
    };
    let stage = fs::read_to_string(folder.join(STAGE)).unwrap_or_default();
    let logs = Vec::from_iter((!log.is_empty()).then(|| (TOOL.to_owned(), log)));
    let evidence = Evidence { logs, ..Evidence::default() };
    Ok(Some(fatal_finding(kind, stage.parse().unwrap_or(Target::Ir), message, evidence)))
}

/// The child's side.
#[derive(clap::Args)]
pub struct Args {
    folder: PathBuf,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    thread::spawn(|| {
        while memory_stats::memory_stats().is_none_or(|used| used.physical_mem < MOST_MEMORY) {
            thread::sleep(Duration::from_millis(20));
        }
        eprintln!("out of memory: it took more than 2 GiB");
        std::process::exit(1);
    });
    thread::spawn(|| {
        drop(std::io::copy(&mut std::io::stdin(), &mut std::io::sink()));
        std::process::exit(1);
    });

    let mut settings = args.pipeline.settings()?;
    let path = args.folder.join(CASE);
    if let Ok(bytes) = fs::read(args.folder.join(INPUT)) {
        fs::write(&path, stored::to_string(&libfuzzer::generator(&settings).case(&bytes)))?;
    }
    let subject = stored::from_str(&fs::read_to_string(path)?)?;
    let emitted = BackEnd::ALL.iter().map(|&it| (it.into(), vec![it], [Check::Emit, Check::Diff]));
    let shared = (Target::Ir, Vec::new(), [Check::Reference, Check::Roundtrip]);
    for (stage, back_ends, checks) in emitted.chain([shared]) {
        fs::write(args.folder.join(STAGE), stage.name())?;
        (settings.back_ends, settings.checks) = (back_ends, checks.into());
        Pipeline::new(settings.clone()).judge(&subject, Depth::Full)?;
    }
    Ok(Exit::Clean)
}
