//! Every check catches a planted fault, blames the right side, and writes a report that replays.

mod faults;
mod glsl;
mod stages;
mod verdicts;

use naga_parity_campaign::{Listed, Run, RunOptions};
use naga_parity_emitters::BackEnd::{Hlsl, Msl, Spv};
use naga_parity_emitters::{BackEnd, Side};
use naga_parity_load::{Language, Source};
use naga_parity_pipeline::Check::{
    Diff, Dxc, Emit, ExecHlslOnVulkan, ExecMslOnCpu, ExecVulkan, Reference, SpirvVal,
};
use naga_parity_pipeline::{Blame, Check, Depth, Kind, Pipeline, Settings, Status, ToolId};
use naga_parity_triage::{Origin, Report, Store};

use crate::program::{DIVISION, PROGRAM, Scratch};
use faults::Fault;

fn settings(checks: &[Check], candidate: Side) -> Settings {
    let mut settings = Settings::new(PROGRAM);
    settings.checks = checks.iter().copied().collect();
    settings.candidate = candidate;
    settings
}

fn division() -> Source {
    Source { language: Language::Wgsl, text: DIVISION.into() }
}

/// Says so loudly if a check's tool does not exist on this system. On Linux every one must be there.
fn can_run(settings: &Settings) -> bool {
    let mut pipeline = Pipeline::new(settings.clone());
    let mut with_tools = settings.checks.iter().filter(|check| check.tool().is_some());
    let missing = with_tools.find_map(|&check| pipeline.open(&ToolId::best(check)).err());
    if let Some(reason) = &missing {
        assert_ne!(std::env::consts::OS, "linux", "{reason}");
        eprintln!("SKIPPED: {reason}");
    }
    missing.is_none()
}

/// The one finding that `settings` give, whose report replays with them and not with sound emitters.
#[track_caller]
fn only_finding(settings: Settings, scratch: &Scratch) -> (Listed, Report) {
    let reports = scratch.path("reports");
    let options = RunOptions::new(settings.clone(), reports.clone());
    let mut runner = Run::start(options).unwrap().runner();
    let subject = runner.pipeline.parse(division()).unwrap();
    let (_, listed) = runner.judge(&subject, Depth::Full, Origin::Bytes(b"input"), None).unwrap();
    let [finding]: [Listed; 1] = listed.try_into().unwrap();
    assert!(!finding.known && !finding.flaky, "{finding}");

    let report = Store::new(reports).find(finding.report.as_ref().unwrap()).unwrap();
    assert_eq!(report.replay(&mut runner.pipeline, 1).unwrap().repeats.len(), 1, "{finding}");
    let mut sound = Settings::new(PROGRAM);
    sound.checks = settings.checks;
    let mended = report.replay(&mut Pipeline::new(sound), 1).unwrap();
    assert!(
        mended.repeats.is_empty() && mended.others.is_empty() && mended.skipped.is_none(),
        "{mended:?}"
    );
    (finding, report)
}

#[track_caller]
fn assert_caught(check: Check, fault: Fault, target: BackEnd, kind: Kind) -> Option<Listed> {
    let settings = settings(&[check], fault.in_target(target));
    let (finding, _) = can_run(&settings).then(|| only_finding(settings, &Scratch::new()))?;
    let found = (finding.check, finding.kind, finding.target, finding.blame);
    assert_eq!(found, (check, kind, target.into(), Blame::Candidate), "{fault:?}: {finding}");
    Some(finding)
}

#[test]
fn without_a_fault_every_check_that_can_run_passes() {
    let settings = settings(
        &[Emit, Diff, SpirvVal, Dxc, ExecVulkan, ExecHlslOnVulkan, ExecMslOnCpu, Reference],
        Side::SinglePass,
    );
    if can_run(&settings) {
        let mut pipeline = Pipeline::new(settings);
        let subject = pipeline.parse(division()).unwrap();
        let outcomes = pipeline.judge(&subject, Depth::Full).unwrap().outcomes;
        assert_eq!(
            outcomes.iter().filter(|outcome| outcome.status == Status::Passed).count(),
            16,
            "{outcomes:#?}"
        );
    }
}

#[test]
fn emit_catches_a_panic() {
    for target in [Spv, Hlsl, Msl] {
        let finding = assert_caught(Emit, Fault::Panic, target, Kind::Panic).unwrap();
        assert!(
            finding.message.contains("faults.rs:") && finding.message.ends_with("a planted panic"),
            "{finding}"
        );
    }
}

#[test]
fn the_diff_catches_each_fault_in_a_helper() {
    for target in [Spv, Hlsl, Msl] {
        assert_caught(Diff, Fault::DroppedHelper, target, Kind::Invalid);
        assert_caught(Diff, Fault::ChangedConstant, target, Kind::TextDiff);
    }
    for target in [Hlsl, Msl] {
        assert_caught(Diff, Fault::HelperAfterUse, target, Kind::Invalid);
        assert_caught(Diff, Fault::DroppedOverload, target, Kind::TextDiff);
    }
    assert_caught(Diff, Fault::WrongHelper, Spv, Kind::TextDiff);
}

#[test]
fn each_compiler_alone_catches_a_dropped_helper() {
    assert_caught(SpirvVal, Fault::DroppedHelper, Spv, Kind::Invalid);
    assert_caught(Dxc, Fault::DroppedHelper, Hlsl, Kind::Invalid);
    assert_caught(ExecMslOnCpu, Fault::DroppedHelper, Msl, Kind::Invalid);
}

#[test]
fn execution_alone_catches_a_wrong_helper_body() {
    for (check, target, language) in
        [(ExecVulkan, Spv, "SPIR-V"), (ExecHlslOnVulkan, Hlsl, "HLSL"), (ExecMslOnCpu, Msl, "MSL")]
    {
        if let Some(Listed { message, .. }) =
            assert_caught(check, Fault::ChangedConstant, target, Kind::Mismatch)
        {
            assert!(
                message.starts_with(&format!("out[0]: expected 13, {language} on "))
                    && message.ends_with("gave -13"),
                "{message}"
            );
        }
    }
    assert_caught(ExecVulkan, Fault::WrongHelper, Spv, Kind::Mismatch);
    assert_caught(ExecHlslOnVulkan, Fault::DroppedOverload, Hlsl, Kind::Mismatch);
}

#[test]
fn a_fault_in_the_baseline_alone_is_blamed_on_it() {
    let mut settings = settings(&[ExecVulkan], Side::SinglePass);
    settings.baseline = Fault::ChangedConstant.in_target(Spv);
    if can_run(&settings) {
        assert_eq!(only_finding(settings, &Scratch::new()).0.blame, Blame::Baseline);
    }
}

#[test]
fn the_reference_catches_a_fault_that_both_emitters_share() {
    let mut settings =
        settings(&[Diff, ExecVulkan, Reference], Fault::ChangedConstant.in_target(Spv));
    settings.baseline = settings.candidate.clone();
    if can_run(&settings) {
        let drivers =
            Pipeline::new(settings.clone()).open(&ToolId::best(ExecVulkan)).unwrap().adapters.len();
        let (finding, _) = only_finding(settings, &Scratch::new());
        assert_eq!((finding.check, finding.kind), (Reference, Kind::Mismatch));
        assert_eq!(finding.blame, if drivers > 1 { Blame::Both } else { Blame::Undecided });
    }
}

#[test]
fn a_report_of_changed_hlsl_compares_the_dxil() {
    let settings = settings(&[Diff, Dxc], Fault::ChangedConstant.in_target(Hlsl));
    if can_run(&settings) {
        let scratch = Scratch::new();
        let evidence = only_finding(settings, &scratch).1.finding().evidence;
        assert!(evidence.diff.unwrap().contains("? -1 :"));
        let (_, dxil) = evidence.logs.iter().find(|(name, _)| name == "dxil-diff").unwrap();
        assert!(
            dxil.lines().any(|line| line.starts_with('+') && line.contains("i32 -1")),
            "{dxil}"
        );
    }
}

#[test]
fn a_fault_in_code_that_no_validator_was_asked_about_is_not_flaky() {
    let settings = settings(&[ExecVulkan], Fault::ChangedConstant.in_target(Spv));
    if can_run(&settings) {
        let scratch = Scratch::new();
        let mut runner = Run::start(RunOptions::new(settings, scratch.path("r"))).unwrap().runner();
        // naga gives this `frexp` an exponent of the wrong width.
        let text =
            DIVISION.replacen('@', "enable f16; fn split(x: f16) { let parts = frexp(x); } @", 1);
        let text = text.replacen("fn main() {", "fn main() { split(1h);", 1);
        let subject = runner.pipeline.parse(Source { text, ..division() }).unwrap();
        let invalid =
            runner.pipeline.judge_by(&subject, &[SpirvVal].into(), &[Spv], Depth::Full).unwrap();
        assert!(invalid.findings.iter().any(|finding| !finding.is_harmless()));
        let (_, listed) = runner.judge(&subject, Depth::Full, Origin::Bytes(&[]), None).unwrap();
        assert!(matches!(&listed[..], [finding] if !finding.flaky), "{listed:?}");
    }
}
