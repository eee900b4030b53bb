//! A fault that lies on top of a known finding is still the candidate's, and a fix is green.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use naga_parity_campaign::{Conclusion, Generator, Run, RunOptions, Summary};
use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Side};
use naga_parity_load::{Language, Source, Subject, seeded_bytes};
use naga_parity_pipeline::Check::{Diff, Dxc, Emit, ExecHlslOnVulkan, Reference};
use naga_parity_pipeline::{Check, Depth, Finding, Pipeline, Relation, Settings};
use naga_parity_protocol::Code;
use naga_parity_triage::{KnownFindings, Origin, Reduction, Verification, Verifier};
use regex::Regex;

use super::{can_run, settings};
use crate::program::{Scratch, checkout};

/// `legacy`, with one replacement in its HLSL.
struct Edited(Regex, &'static str);

impl Emitter for Edited {
    fn name(&self) -> String {
        "edited".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let mut emissions = Side::Legacy.emit(request);
        for written in emissions.iter_mut().flatten() {
            if let Code::Hlsl { source, .. } = &mut written.code {
                *source = self.0.replace_all(source, self.1).into();
            }
        }
        emissions
    }
}

fn edited(from: &str, to: &'static str) -> Settings {
    let candidate = Side::Custom(Arc::new(Edited(Regex::new(from).unwrap(), to)));
    let checks: &[Check] = &[Emit, Diff, Dxc, ExecHlslOnVulkan, Reference];
    let mut settings = settings(checks, candidate);
    (settings.fail_on_diff, settings.back_ends) = (false, vec![BackEnd::Hlsl]);
    settings
}

/// Clamps the numerator of `unpack4x8snorm`, and of `unpack2x16snorm` too if `both`.
fn snorm_fix(both: bool) -> Settings {
    let widths = if both { r"24\) / (127)|16\) / (32767)" } else { r"24\) / (127)" };
    let from = format!(r"\((float[24]\(int[24]\(.*?\) >> (?:{widths})\.0)\)");
    edited(&from, "max(-1.0, $1)")
}

fn snorm_by_128() -> Settings {
    edited(r">> 24\) / 127\.0", ">> 24) / 128.0")
}

static SNORM: LazyLock<String> = LazyLock::new(|| {
    std::fs::read_to_string(checkout("reports/known/hlsl-snorm-minimum/case.wgsl")).unwrap()
});

fn shader(header: &str, body: &str) -> String {
    format!(
        "{header}
        @group(0) @binding(0) var<storage, read> src: array<u32>;
        @group(0) @binding(1) var<storage, read_write> out: array<f32>;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

fn whole(_: &mut Pipeline, subject: &Subject, _: &Finding) -> Reduction {
    Reduction { subject: subject.case.clone().into(), minimal: true }
}

fn check(settings: Settings, text: &str) -> Option<Summary> {
    let scratch = Scratch::new();
    let run = can_run(&settings)
        .then(|| Run::start(RunOptions::new(settings, scratch.path("r"))))?
        .unwrap();
    let mut runner = run.runner();
    let subject = runner.pipeline.parse(Source { language: Language::Wgsl, text: text.into() });
    runner.judge(&subject.unwrap(), Depth::Full, Origin::Bytes(&[]), Some(&whole)).unwrap();
    Some(run.finish().unwrap())
}

#[track_caller]
fn assert_regression(settings: Settings, text: &str, says: &str) {
    let Some(summary) = check(settings, text) else { return };
    let own = summary.failing().find(|it| it.relation == Relation::Regression && !it.flaky);
    assert!(own.is_some_and(|it| it.message.contains(says)), "{summary}");
    assert!(summary.sentence().starts_with("FAILED: edited does worse than legacy"), "{summary}");
}

#[test]
fn a_lost_clamp_is_not_taken_for_the_known_fault_of_dxc() {
    let text = shader("", "var a = array(1.0, 2.0, 3.0, 4.0); var i = 7u; out[0] = a[i];");
    assert_regression(edited(r"min\(uint\((\w+)\), 3u\)", "$1"), &text, "undefined values");
}

#[test]
fn a_limit_of_a_tool_that_only_the_candidate_meets_is_the_candidates() {
    let text = shader("", "var zero = 0.0; out[0] = log(1.0 / (zero + 2.0));");
    assert_regression(edited(r"\+ 2\.0", "+ 0.0"), &text, "No indefinite");
}

#[test]
fn a_value_that_both_get_wrong_hides_none_that_the_candidate_alone_does() {
    // More shared values come first than a finding shows.
    let body = "let v = unpack4x8snorm(src[0]); for (var i = 0; i < 20; i++) { out[i] = v.x; } out[20] = v.y;";
    let text = shader("// input: 0x7f80\n// input 0.1: 0*21", body);
    assert_regression(snorm_by_128(), &text, "out[20]");
    assert_regression(edited(r"asuint\(v\.y\)", "asuint(v.z)"), &text, "out[20]");
}

#[test]
fn a_value_that_is_wrong_in_another_way_is_not_known() {
    let text = shader("// input: 0x80", "out[0] = unpack4x8snorm(src[0]).x;");
    let Some(summary) = check(edited(r">> 24\) / 127\.0", ">> 24) / 64.0"), &text) else { return };
    let failing: Vec<_> = summary.failing().map(|it| it.relation).collect();
    assert_eq!(failing, [Relation::Different], "{summary}");
}

#[test]
fn a_fix_is_green_and_named() {
    let Some(summary) = check(snorm_fix(true), &SNORM) else { return };
    assert_eq!(summary.verdict, Conclusion::Passed, "{summary}");
    assert!(summary.sentence().ends_with("and fixes hlsl-snorm-minimum."), "{summary}");
    assert_eq!(summary.changes.unverified().count(), 0, "{summary}");
}

#[test]
fn a_change_that_both_sides_fail_or_nothing_executes_is_unverified() {
    let drawn = "@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return dpdx(x); }";
    for (settings, text) in [(edited("ddx", "ddy"), drawn), (edited(r"127\.0", "127.00"), &SNORM)] {
        let Some(summary) = check(settings, text) else { return };
        let closing = summary.to_string().lines().last().unwrap().to_owned();
        assert!(
            closing.starts_with("PASSED") && closing.contains("Unverified: hlsl: `"),
            "{summary}"
        );
    }
}

#[test]
fn only_the_whole_and_right_fix_is_verified() {
    let known = KnownFindings::load(Scratch::new().path("reports")).unwrap();
    let verify = |settings| {
        let mut verifier = Verifier::new(&known, settings, Duration::from_secs(600), &whole);
        verifier.verify(known.get("hlsl-snorm-minimum").unwrap())
    };
    if can_run(&snorm_fix(true)) {
        let invalid = edited(r">> 24\) / 127\.0", ">> 24) / nothing");
        for settings in [snorm_by_128(), snorm_fix(false), invalid] {
            let verification = verify(settings);
            assert!(matches!(verification, Verification::Unfixed(_)), "{verification:?}");
        }
    }
}

#[test]
fn a_shape_that_a_fence_keeps_off_is_still_compared() {
    let mut settings = edited("SV_Coverage", "SV_Depth");
    (settings.fail_on_diff, settings.checks) = (true, [Diff].into());
    let (mut pipeline, generator) = (Pipeline::new(settings), Generator::new(false, false));
    let mut cases = (0..2000).filter_map(|index| generator.unfenced_case(&seeded_bytes(1, index)));
    assert!(
        cases.any(|case| !pipeline.judge(&case, Depth::ChangesOnly).unwrap().findings.is_empty())
    );
}
