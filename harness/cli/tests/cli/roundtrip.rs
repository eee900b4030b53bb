//! The `roundtrip` check: sound shaders come back the same, and wrong results are seen.

use naga_parity_load::{Language, Source};
use naga_parity_pipeline::{Check, Depth, Kind, Pipeline, Settings, Status, Target, Verdict};

use crate::program::{Ended, PATIENT, PROGRAM, Scratch, checkout};

const BUFFERS: &str = "
    @group(0) @binding(0) var<storage, read> src: array<i32>;
    @group(0) @binding(1) var<storage, read_write> out: array<i32>;";

/// Values that cross into `continuing`, swap on the back edge, and leave a loop as an argument.
const LOOPS: &str = "
    fn twice(x: i32) -> i32 { return 2 * x; }
    @compute @workgroup_size(1) fn main() {
        var a = src[0]; var b = src[1]; var i = 0;
        loop {
            let sum = a + b;
            if sum % 2 == 0 { out[0] += 1; continue; }
            out[1] += sum;
            continuing { a = b; b = sum; i++; break if i > src[2]; }
        }
        for (var j = 0; j < src[2]; j++) { let old = a; a = b; b = old; }
        out[2] = twice(a);
        out[3] = b;
    }";

/// Returns from nested loops and from a switch.
const RETURNS: &str = "
    fn find(wanted: i32) -> i32 {
        for (var i = 0; i < 4; i++) {
            for (var j = 0; j < 4; j++) { if i * j == wanted { return 10 * i + j; } }
        }
        switch wanted { case 5, 7: { return -1; } default: {} }
        return -2;
    }
    @compute @workgroup_size(1) fn main() {
        out[0] = find(src[0]); out[1] = find(src[2]); out[2] = find(11);
        if out[1] < 0 { return; }
        out[3] = 1;
    }";

fn pipeline() -> Pipeline {
    let mut settings = Settings::new(PROGRAM);
    settings.checks = [Check::Roundtrip].into();
    Pipeline::new(settings)
}

/// `passes` picks spirv-opt's list of passes.
fn judge(pipeline: &mut Pipeline, shader: &str, passes: u8) -> Verdict {
    let options = format!("// options: (spv: (version: (1, {passes})))");
    let text = format!("// input: 3 4 5\n// input 0.1: 0*4\n{options}\n{shader}");
    let subject = pipeline.parse(Source { language: Language::Wgsl, text }).unwrap();
    pipeline.judge(&subject, Depth::Explain).unwrap()
}

fn status(verdict: &Verdict, trip: Target) -> &Status {
    &verdict.outcomes.iter().find(|outcome| outcome.target == trip).unwrap().status
}

/// The messages of the findings, which must all be wrong results of `trip`.
fn mismatches(verdict: &Verdict, trip: Target) -> Vec<&str> {
    for finding in &verdict.findings {
        assert_eq!((finding.kind, finding.target), (Kind::Mismatch, trip), "{}", finding.message);
    }
    verdict.findings.iter().map(|finding| finding.message.as_str()).collect()
}

#[test]
fn sound_shaders_pass_both_trips_with_every_list_of_passes() {
    let mut pipeline = pipeline();
    for shader in [LOOPS, RETURNS] {
        for passes in 0..=4 {
            let verdict = judge(&mut pipeline, &format!("{BUFFERS}{shader}"), passes);
            for trip in [Target::Wgsl, Target::FrontEnd(naga_parity_load::FrontEnd::Spv)] {
                let found: Vec<_> = verdict.findings.iter().map(|it| &it.message).collect();
                assert_eq!(status(&verdict, trip), &Status::Passed, "list {passes}: {found:?}");
            }
            assert!(verdict.words >= 4 && verdict.unspecified_words == 0);
        }
    }
}

#[test]
fn the_trip_through_wgsl_sees_a_lost_workgroup_size() {
    let shader = format!(
        "{BUFFERS} override width = 2u;
         @compute @workgroup_size(width) fn main(@builtin(local_invocation_index) i: u32) {{
             out[i] = src[i];
         }}"
    );
    assert_eq!(
        mismatches(&judge(&mut pipeline(), &shader, 0), Target::Wgsl),
        ["out[1]: expected 4, the module that came back through wgsl gave 0 \
          (only without the detour `override-workgroup-sizes`)"]
    );
}

#[test]
fn one_bug_of_the_spirv_front_end_does_not_hide_another() {
    let shader = format!(
        "{BUFFERS} @compute @workgroup_size(1) fn main() {{
             out[0] = countLeadingZeros(-src[0]);
             switch src[0] {{ case 3, default: {{ out[1] = 10; }} case 4: {{ out[1] = 20; }} }}
             for (var i = 0; i < 2; i++) {{
                 switch src[0] {{ case 3: {{ switch src[1] {{ case 4: {{ return; }} default: {{}} }} }}
                                  default: {{}} }}
                 out[2] = 77;
             }}
         }}"
    );
    let verdict = judge(&mut pipeline(), &shader, 1);
    let message = |path, right, wrong, detour| {
        format!(
            "{path}: expected {right}, the module that came back through spv-in gave {wrong} \
             (only without the detour `{detour}`)"
        )
    };
    let expected = [
        message("out[0]", 0, 30, "operand-signs"),
        message("out[1]", 10, 20, "default-case"),
        message("out[2]", 0, 77, "loop-exit-from-switch"),
    ];
    assert_eq!(mismatches(&verdict, Target::FrontEnd(naga_parity_load::FrontEnd::Spv)), expected);
    assert!(verdict.findings[0].evidence.logs[0].1.contains("OpPhi"));
}

#[test]
fn what_a_language_cannot_say_is_skipped_with_its_reason() {
    let mut pipeline = pipeline();
    let text = "#version 450
        layout(local_size_x = 1) in;
        layout(binding = 1) buffer Out { float x; uint y; };
        void main() { y = uint(isnan(x)); }";
    let source = Source { language: Language::GlslCompute, text: text.into() };
    let subject = pipeline.parse(source).unwrap();
    let verdict = pipeline.judge(&subject, Depth::Full).unwrap();
    let reason = Status::Skipped("WGSL cannot say isNan or isInf".into());
    assert_eq!(status(&verdict, Target::Wgsl), &reason);
    assert_eq!(
        status(&verdict, Target::FrontEnd(naga_parity_load::FrontEnd::Spv)),
        &Status::Passed
    );

    let shader = "@group(0) @binding(2) var counts: texture_storage_2d<r32uint, atomic>;
        @compute @workgroup_size(1) fn main() { textureAtomicAdd(counts, vec2(0), 1u); }";
    let verdict = judge(&mut pipeline, &format!("{BUFFERS}{shader}"), 0);
    let reason = Status::Skipped("the SPIR-V front end lacks atomics on images".into());
    assert_eq!(status(&verdict, Target::FrontEnd(naga_parity_load::FrontEnd::Spv)), &reason);
    assert_eq!(status(&verdict, Target::Wgsl), &Status::Passed);
}

#[test]
fn generated_cases_and_the_corpus_give_only_known_findings() {
    let scratch = Scratch::new();
    let options = format!("--checks roundtrip --format json {PATIENT}");
    let summary = scratch.run(&format!("fuzz --seed 1 --cases 150 {options}")).json(0);
    assert!(summary["checks"]["roundtrip"]["passed"].as_u64().unwrap() >= 100, "{summary}");
    let corpus = checkout("corpus");
    let mut check = scratch.command(&format!("check {options}"), &[&corpus]);
    Ended::of(&mut check).json(0);
}
