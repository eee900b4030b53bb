//! All that the fuzz targets do. Each calls one function here with libFuzzer's input.

mod checkout;
mod corpus;
mod outside;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fmt, process};

use naga_parity_emitters::Spec;
use naga_parity_load::{Subject, wgsl_view};
use naga_parity_pipeline::{Check, Depth, Finding, Pipeline, Relation, Settings, ToolId};
use naga_parity_support::validate;
use naga_parity_triage::Origin;

use crate::{CaseRunner, Generator, Listed, Run, RunOptions};
use corpus::{Loading, Phase};
pub use outside::ReduceRequest;

/// The fuzzer stands still while a tool hangs, and a hang is seen four times before it is filed.
const TIME_LIMIT: Duration = Duration::from_secs(15);

/// In `emit_parity`, the part of the time for telling what both emitters share from known findings.
const SORTING_SHARE: f64 = 0.1;
/// What one such reduction may cost. It is charged in advance.
const SORTING_DEBT: Duration = Duration::from_secs(10);

const SLOW_BUILD: &str = "note: this build has a sanitizer, which safe Rust does not need, and is about 12 times \
    slower; `scripts/fuzz` or `cargo fuzz run -s none --no-trace-compares` avoids that";

/// A fuzz target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuzzTarget {
    /// Every check. It aborts on a new finding that is not the same on both sides.
    EmitParity,
    /// Every check, on naga with the series of fixes. It aborts on any new finding.
    Conformance,
    /// The round trips alone. It aborts on any new finding.
    Roundtrip,
    /// The checks that start from a text, alone. It aborts on any new finding.
    FrontEnd,
    /// The generator alone. It aborts on a module that does not validate.
    Smith,
}

impl FuzzTarget {
    fn name(self) -> &'static str {
        match self {
            Self::EmitParity => "emit_parity",
            Self::Conformance => "conformance",
            Self::Roundtrip => "roundtrip",
            Self::FrontEnd => "front_end",
            Self::Smith => "smith",
        }
    }

    /// Whether a finding ends the run. A flaky one, such as a timeout on a busy machine, does not.
    /// One that both emitters share is naga's, not the change's.
    fn aborts_on(self, finding: &Listed, include_known: bool) -> bool {
        !finding.flaky
            && finding.fails(include_known)
            && (self != Self::EmitParity || finding.relation != Relation::Shared)
    }
}

/// libFuzzer's input. `cargo fuzz fmt` shows it as WGSL with its header.
pub struct Input<'a>(&'a [u8]);

impl<'a> arbitrary::Arbitrary<'a> for Input<'a> {
    fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self)
    }
}

/// What a fuzz target with these settings makes its cases with. It heeds `NAGA_PARITY_INCLUDE_KNOWN`.
pub fn generator(settings: &Settings) -> Generator {
    Generator::of(settings, include_known())
}

static GENERATOR: OnceLock<Generator> = OnceLock::new();

fn own_generator() -> &'static Generator {
    GENERATOR.get().expect("`init` has run")
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match wgsl_view(&own_generator().case(self.0)) {
            Ok(text) => f.write_str(&text),
            Err(why) => write!(
                f,
                "// {why}. `naga-parity gen --bytes FILE -o FILE.case` gives the exact case."
            ),
        }
    }
}

fn include_known() -> bool {
    env::var_os("NAGA_PARITY_INCLUDE_KNOWN").is_some_and(|value| value == "1")
}

struct Fuzzer {
    target: FuzzTarget,
    depth: Depth,
    run: Arc<Run>,
    runner: Mutex<CaseRunner>,
    /// The tools that have not been started yet.
    unannounced: Mutex<Vec<ToolId>>,
    started: Instant,
    reducing: Mutex<Duration>,
    loading: Mutex<Loading>,
}

static FUZZER: OnceLock<Fuzzer> = OnceLock::new();

/// Sets a target up, from `fuzz_target!`'s `init`. A failure is a set-up error, with status 2.
pub fn init(target: FuzzTarget) {
    if let Err(error) = try_init(target) {
        eprintln!("error: {error}");
        process::exit(2);
    }
}

fn try_init(target: FuzzTarget) -> Result<(), Box<dyn std::error::Error>> {
    let fixed = sides(target)? == (Some(Spec::Fixed), Spec::Fixed);
    GENERATOR.get_or_init(|| Generator::new(include_known(), fixed));
    // `cargo fuzz fmt` starts the target only to print an input.
    if env::var_os("RUST_LIBFUZZER_DEBUG_PATH").is_some() {
        return Ok(());
    }
    outside::restart_with_default_flags()?;
    // cargo-fuzz sets this for AddressSanitizer, which is its default.
    if env::var("ASAN_OPTIONS").is_ok_and(|options| options.contains("detect_odr_violation=0")) {
        eprintln!("{SLOW_BUILD}");
    }
    let arguments =
        Vec::from_iter(env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()));
    checkout::prepare_corpus(target.name(), corpus::is_search(&arguments))?;
    if target == FuzzTarget::Smith {
        return Ok(());
    }
    let settings = settings(target)?;
    let with_tool = settings.checks.iter().filter(|check| check.tool().is_some());
    let unannounced = Mutex::new(with_tool.map(|&check| ToolId::best(check)).collect());
    let reports = env::var_os("NAGA_PARITY_REPORTS").map_or_else(checkout::reports, Into::into);
    let run = Run::start(RunOptions {
        include_known: include_known(),
        ..RunOptions::new(settings, reports)
    })?;
    let runner = Mutex::new(run.runner());
    let given_files = arguments.iter().any(|argument| std::path::Path::new(argument).is_file());
    let loading = Mutex::new(Loading::of(&arguments));
    let depth = if given_files { Depth::Full } else { Depth::Timed };
    let (started, reducing) = (Instant::now(), Mutex::new(SORTING_DEBT));
    FUZZER.get_or_init(|| Fuzzer {
        target,
        depth,
        run,
        runner,
        unannounced,
        started,
        reducing,
        loading,
    });
    outside::on_exit(sum_up)
}

/// The baseline, unless it is the candidate's default, and the candidate.
fn sides(target: FuzzTarget) -> Result<(Option<Spec>, Spec), String> {
    let spec = |name| {
        let parse = |text: String| text.parse::<Spec>().map_err(|why| format!("{name}: {why}"));
        env::var(name).ok().map(parse).transpose()
    };
    Ok(match (spec("NAGA_PARITY_BASELINE")?, spec("NAGA_PARITY_CANDIDATE")?) {
        (None, None) if target == FuzzTarget::Conformance => (Some(Spec::Fixed), Spec::Fixed),
        (baseline, candidate) => (baseline, candidate.unwrap_or(Spec::SinglePass)),
    })
}

fn settings(target: FuzzTarget) -> Result<Settings, Box<dyn std::error::Error>> {
    let mut settings = Settings::new(checkout::program()?);
    settings.time_limit = TIME_LIMIT;
    let (baseline, candidate) = sides(target)?;
    settings.compare(baseline.as_ref(), &candidate)?;
    if let Ok(checks) = env::var("NAGA_PARITY_CHECKS") {
        settings.checks = checks.split(',').map(str::parse).collect::<Result<_, _>>()?;
    } else if target == FuzzTarget::Roundtrip {
        settings.checks = [Check::Roundtrip].into();
        settings.back_ends.clear();
    } else if target == FuzzTarget::FrontEnd {
        settings.checks.retain(|check| check.tests_a_front_end());
        settings.back_ends.clear();
    }
    Ok(settings)
}

/// Judges one input, and aborts on a finding, so that libFuzzer keeps the input.
pub fn test(input: &Input<'_>) {
    let subject = || own_generator().case(input.0);
    let Some(fuzzer) = FUZZER.get() else {
        if let Err(error) = validate(&subject().case.module) {
            panic!("the generator made an invalid module: {error}");
        }
        return;
    };
    let compares = fuzzer.runner.lock().expect("a panic aborts").compares();
    let phase = fuzzer.loading.lock().expect("a panic aborts").next_phase();
    match phase {
        Phase::Late => return,
        Phase::Replaying if compares => return fuzzer.test(&subject(), Depth::ChangesOnly, input),
        Phase::Replaying | Phase::Searching => fuzzer.test(&subject(), fuzzer.depth, input),
    }
    if let Some(unfenced) = compares.then(|| own_generator().unfenced_case(input.0)).flatten() {
        fuzzer.test(&unfenced, Depth::ChangesOnly, input);
    }
}

impl Fuzzer {
    fn test(&self, subject: &Subject, depth: Depth, input: &Input<'_>) {
        let listed = self.judge(subject, depth, input);
        if let Some(finding) =
            listed.iter().find(|finding| self.target.aborts_on(finding, include_known()))
        {
            eprintln!("stopping for {}", finding.signature);
            // The slow checks waited for this to be filed. They tell whether a change of text matters.
            if depth == Depth::Timed && matches!(finding.check, Check::Emit | Check::Diff) {
                self.judge(subject, Depth::Full, input);
            }
            abort(&format_args!("stopped for {}", finding.signature));
        }
    }

    /// Files a case's findings, and prints those and the tools that are new to this run.
    fn judge(&self, subject: &Subject, depth: Depth, input: &Input<'_>) -> Vec<Listed> {
        let mut runner = self.runner.lock().expect("a panic aborts");
        let reducing = || self.reducing.lock().expect("a panic aborts");
        runner.hurried = self.target == FuzzTarget::EmitParity
            && self.depth == Depth::Timed
            && *reducing() > self.started.elapsed().mul_f64(SORTING_SHARE);
        let reduce = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
            let start = Instant::now();
            let reduction = outside::reduce(pipeline, subject, finding);
            *reducing() += start.elapsed();
            reduction
        };
        let judged = runner.judge(subject, depth, Origin::Bytes(input.0), Some(&reduce));
        let (_, listed) = judged.unwrap_or_else(|error| abort(&error));
        self.unannounced.lock().expect("a panic aborts").retain(|id| {
            match runner.pipeline.opened(id) {
                Some(Ok(tool)) => eprintln!("{}: {}", id.check, tool.name),
                Some(Err(reason)) => eprintln!("{}: SKIPPED: {reason}", id.check),
                None => return true,
            }
            false
        });
        for finding in listed
            .iter()
            .filter(|it| it.first && (it.report.is_some() || it.relation == Relation::Fix))
        {
            eprintln!("{finding}");
        }
        listed
    }
}

fn abort(why: &dyn fmt::Display) -> ! {
    sum_up();
    eprintln!("{why}");
    process::abort()
}

fn sum_up() {
    let Some(Fuzzer { run, .. }) = FUZZER.get() else { return };
    match run.finish().and_then(|summary| run.save(&summary).map(|()| summary)) {
        Ok(summary) => eprint!("\n{summary}"),
        Err(error) => eprintln!("\n{}error: {error}", run.summary()),
    }
}

#[cfg(test)]
mod tests {
    use naga_parity_pipeline::{Blame, Kind, Target};

    use super::*;

    #[test]
    fn only_a_new_finding_that_repeats_ends_a_run() {
        let finding = |relation, known, flaky| Listed {
            signature: String::new(),
            check: Check::ExecVulkan,
            kind: Kind::Timeout,
            target: Target::Ir,
            blame: Blame::Undecided,
            relation,
            known,
            flaky,
            hits: 1,
            message: String::new(),
            report: None,
            replay: None,
            first: true,
            after_round_trip: false,
        };
        let aborts = |finding| {
            [FuzzTarget::EmitParity, FuzzTarget::Conformance]
                .map(|target| target.aborts_on(&finding, false))
        };
        assert_eq!(aborts(finding(Relation::Regression, false, false)), [true, true]);
        assert_eq!(aborts(finding(Relation::Different, false, false)), [true, true]);
        assert_eq!(aborts(finding(Relation::Shared, false, false)), [false, true]);
        assert_eq!(aborts(finding(Relation::Shared, true, false)), [false, false]);
        assert_eq!(aborts(finding(Relation::Fix, false, false)), [false, false]);
        assert_eq!(aborts(finding(Relation::Regression, false, true)), [false, false]);
    }
}
