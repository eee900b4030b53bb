//! The GLSL front end, SPIR-V from other compilers, and second opinions on a user's file.

use std::sync::Arc;

use naga::{Module, ShaderStage};
use naga_parity_emitters::{Emission, EmitRequest, Emitter, Overrides, Reading, Refusal, Side};
use naga_parity_load::{Language, Source, Subject, seeded_bytes};
use naga_parity_pipeline::Check::{Direct, ForeignSpirv, GlslSpelling, Tint};
use naga_parity_pipeline::{Check, Depth, Finding, Kind, Pipeline, Relation, Settings, Status};
use naga_smith::{Case, Config};

use crate::program::{Ended, PATIENT, PROGRAM, Scratch, checkout};

/// naga 31, but for reading one piece of text as another, and `OpISub` as `OpIAdd`.
struct Misreader(&'static str, &'static str);

impl Emitter for Misreader {
    fn name(&self) -> String {
        "misreader".into()
    }

    fn has_front_ends(&self) -> bool {
        true
    }

    fn try_wgsl(&self, text: &str, overrides: &Overrides) -> Result<Reading, Refusal> {
        Side::Legacy.try_wgsl(&text.replace(self.0, self.1), overrides)
    }

    fn read_glsl(&self, text: &str, stage: ShaderStage) -> Result<Module, Refusal> {
        Side::Legacy.read_glsl(&text.replace(self.0, self.1), stage)
    }

    fn read_spirv(&self, words: &[u32], exact: bool) -> Result<Module, Refusal> {
        let [subtract, add] = [130, 128].map(|opcode| 5 << 16 | opcode);
        let words = Vec::from_iter(words.iter().map(|&it| if it == subtract { add } else { it }));
        Side::Legacy.read_spirv(&words, exact)
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        Side::Legacy.emit(request)
    }
}

fn pipeline(check: Check, from: &'static str, to: &'static str) -> Pipeline {
    let mut settings = Settings::new(PROGRAM);
    (settings.checks, settings.candidate) =
        ([check].into(), Side::Custom(Arc::new(Misreader(from, to))));
    settings.back_ends.clear();
    Pipeline::new(settings)
}

fn regressions(pipeline: &mut Pipeline, subject: &Subject) -> Vec<Finding> {
    let findings = pipeline.judge(subject, Depth::Full).unwrap().findings;
    findings.into_iter().filter(|it| it.relation() == Relation::Regression).collect()
}

fn generated(count: u64) -> impl Iterator<Item = Subject> {
    (0..count).map(|index| Case::generate(&seeded_bytes(1, index), &Config::default()).into())
}

/// The kind of the one regression that a user's shader shows, with no word from its author.
#[track_caller]
fn kind_found(mut pipeline: Pipeline, language: Language, text: &str) -> Option<Kind> {
    let subject = pipeline.parse(Source { language, text: text.into() }).unwrap();
    regressions(&mut pipeline, &subject).pop().map(|it| it.kind)
}

const GLSL: &str = "#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 3) buffer Words { uint words[2]; };
void main() { words[0] = 7u - words[1]; }
";

const WGSL: &str = "@group(0) @binding(3) var<storage, read_write> words: array<u32, 2>;
@compute @workgroup_size(1) fn main() { words[0] = 7u - words[1]; }
";

#[test]
fn each_fault_of_the_glsl_front_end_is_caught() {
    let faults = [
        ("--", "++", Kind::Mismatch),
        (" -= ", " += ", Kind::Mismatch),
        ("^^", "||", Kind::Mismatch),
        ("std140", "std430", Kind::Mismatch),
        ("inout ", "in ", Kind::Mismatch),
        ("findMSB", "findLSB", Kind::Mismatch),
        ("#ifdef", "#ifndef", Kind::RefusedValid),
        ("findLSB", "noSuchFunction", Kind::RefusedValid),
    ];
    for (from, to, kind) in faults {
        let mut pipeline = pipeline(GlslSpelling, from, to);
        let mut found = generated(1500).flat_map(|subject| regressions(&mut pipeline, &subject));
        assert!(found.any(|it| it.kind == kind), "{from} as {to}");
    }
}

#[test]
fn a_campaign_of_glsl_spellings_has_only_known_findings() {
    let line = "fuzz --candidate fixed --checks glsl-spelling --seed 1 --cases 400 --format json";
    let summary = Scratch::new().run(&format!("{line} {PATIENT}")).json(0);
    assert!(summary["checks"]["glsl-spelling"]["passed"].as_u64().unwrap() > 100, "{summary}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_fault_of_the_spirv_front_end_is_caught_by_way_of_each_compiler() {
    let (mut pipeline, mut waiting) = (pipeline(ForeignSpirv, "", ""), vec!["glslang", "DXC"]);
    for subject in generated(60) {
        let verdict = pipeline.judge(&subject, Depth::Full).unwrap();
        let refused = Status::Skipped("glslang refused the code".into());
        assert!(verdict.outcomes.iter().all(|it| it.status != refused), "the printer is at fault");
        for found in verdict.findings.iter().filter(|it| it.relation() == Relation::Regression) {
            waiting.retain(|&tool| found.tool.as_deref() != Some(tool));
        }
        if waiting.is_empty() {
            return;
        }
    }
    panic!("nothing was found by way of {waiting:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_users_file_has_an_oracle_that_does_not_depend_on_naga() {
    for (check, language, text) in
        [(Direct, Language::GlslCompute, GLSL), (Tint, Language::Wgsl, WGSL)]
    {
        let found = |from, to, text: &str| kind_found(pipeline(check, from, to), language, text);
        assert_eq!(found("", "", text), None);
        assert_eq!(found("7u -", "7u +", text), Some(Kind::Mismatch), "{check}");
        assert_eq!(found("7u", "seven", text), Some(Kind::RefusedValid), "{check}");
        assert_eq!(
            found("seven", "7u", &text.replace("7u", "seven")),
            Some(Kind::AcceptedInvalid),
            "{check}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_valid_file_that_naga_refuses_is_a_finding_and_a_limit_is_not() {
    let scratch = Scratch::new();
    for (file, name) in
        [("case.comp", "4897-matrix-from-vec4"), ("case.spvasm", "6672-combined-image-sampler")]
    {
        let path = checkout(&format!("reports/known/{name}/{file}"));
        let summary =
            Ended::of(&mut scratch.command("check --checks direct --format json", &[&path]))
                .json(0);
        assert_eq!(summary["findings"][0]["signature"], name);
    }
    scratch
        .write("lacked.comp", GLSL.replace("words[0] = 7u - words[1]", "atomicAdd(words[0], 1u)"));
    assert_eq!(scratch.run("check lacked.comp --checks direct").status, Some(2));

    scratch.write("valid.wgsl", format!("{WGSL} const BITS = bitcast<u32>(1f);"));
    let summary = scratch.run("check valid.wgsl --checks tint --format json").json(0);
    assert_eq!(summary["findings"][0]["signature"], "7700-const-bitcast");
    let without_dawn = Ended::of(
        scratch.command("check valid.wgsl --checks tint", &[]).env("NAGA_PARITY_DAWN", "nowhere"),
    );
    assert_eq!(without_dawn.status, Some(2), "{without_dawn:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn tint_takes_our_own_texts() {
    let line = "fuzz --checks tint --every-check --seed 2 --cases 40 --format json";
    let summary = Scratch::new().run(&format!("{line} {PATIENT}")).json(0);
    assert!(summary["checks"]["tint"]["passed"].as_u64().unwrap() > 15, "{summary}");
}
