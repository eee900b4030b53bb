//! The checks that start from a text: faults planted in a front end, and shaders that naga 31 does not read.

use std::sync::Arc;
use std::time::Duration;

use naga_parity_emitters::{Emission, EmitRequest, Emitter, Overrides, Reading, Refusal, Side};
use naga_parity_load::{Claim, Language, Source, Subject, claim_header, seeded_bytes};
use naga_parity_pipeline::Check::{Folding, Spelling, Validity};
use naga_parity_pipeline::{Check, Depth, Finding, Kind, Pipeline, Relation, Settings, WITNESS};
use naga_parity_triage::KnownFindings;
use naga_smith::{Case, Config};

use crate::program::{PATIENT, PROGRAM, Scratch};

/// naga 31 unwraps the conversion of an infinite `f16`.
const PANICS: &str = "i32(f16(7e4f))";

/// naga 31, but for reading one piece of text as another.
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

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        Side::Legacy.emit(request)
    }
}

fn pipeline(checks: &[Check], candidate: Side) -> Pipeline {
    let mut settings = Settings::new(PROGRAM);
    (settings.checks, settings.candidate) = (checks.iter().copied().collect(), candidate);
    settings.time_limit = Duration::from_secs(60);
    Pipeline::new(settings)
}

fn misreader(from: &'static str, to: &'static str) -> Side {
    Side::Custom(Arc::new(Misreader(from, to)))
}

fn wgsl(text: impl Into<String>) -> Source {
    Source { language: Language::Wgsl, text: text.into() }
}

/// The first finding of the candidate's alone in a campaign, with all its evidence.
fn first_regression(check: Check, candidate: Side) -> Option<Finding> {
    let mut pipeline = pipeline(&[check], candidate);
    let regression = |findings: Vec<Finding>| {
        findings.into_iter().find(|it| it.relation() == Relation::Regression)
    };
    (0..600).find_map(|index| {
        let subject = Subject::from(Case::generate(&seeded_bytes(1, index), &Config::default()));
        regression(
            pipeline.judge_by(&subject, &[check].into(), &[], Depth::Full).unwrap().findings,
        )?;
        regression(
            pipeline.judge_by(&subject, &[check].into(), &[], Depth::Explain).unwrap().findings,
        )
    })
}

#[test]
fn each_fault_of_a_front_end_is_caught() {
    let faults = [
        (Spelling, "--", "++", Kind::Mismatch),
        (Spelling, " -= ", " += ", Kind::Mismatch),
        (Spelling, "true) || in_turn", "true) | in_turn", Kind::Mismatch),
        (Spelling, ".g", ".r", Kind::Mismatch),
        (Spelling, "centroid", "sample", Kind::Mismatch),
        (Spelling, "0X", "0Y", Kind::RefusedValid),
        (Folding, " fract(", " trunc(", Kind::Mismatch),
        (Folding, " % ", " * ", Kind::AcceptedInvalid),
        (Validity, "@must_use", "", Kind::AcceptedInvalid),
        (Validity, "const_assert", "const_assert !", Kind::RefusedValid),
    ];
    for (check, from, to, kind) in faults {
        let found = first_regression(check, misreader(from, to))
            .unwrap_or_else(|| panic!("`{from}` was missed"));
        let is_either = matches!(check, Folding | Validity) && kind != Kind::Mismatch;
        assert!(found.kind == kind || is_either, "`{from}`: {}", found.message);
        let (name, text) = &found.evidence.logs[0];
        assert!(name == WITNESS && text.contains(from), "`{from}`: {text}");
    }
}

#[test]
fn generated_cases_give_only_known_findings() {
    let line = "fuzz --seed 1 --cases 200 --checks spelling,folding,validity --format json";
    let summary = Scratch::new().run(&format!("{line} {PATIENT}")).json(0);
    // Most cases have a fold in a narrow or wide type, which naga is known to refuse.
    for (check, least) in [("spelling", 120), ("folding", 30), ("validity", 30)] {
        assert!(
            summary["checks"][check]["passed"].as_u64().unwrap() >= least,
            "{}",
            summary["checks"]
        );
    }
}

#[test]
fn naga_keeps_each_rule_or_is_known_not_to() {
    let (mut pipeline, known) = (pipeline(&[Validity], Side::Legacy), KnownFindings::shipped());
    let mut unknown = Vec::new();
    for trial in naga_parity_spell::every_trial(1) {
        let subject = pipeline
            .parse(wgsl(claim_header(Some(&trial.claim), &Overrides::new()) + &trial.text))
            .unwrap();
        assert_eq!(subject.claim.as_ref(), Some(&trial.claim));
        let findings =
            pipeline.judge_by(&subject, &[Validity].into(), &[], Depth::Full).unwrap().findings;
        unknown.extend(
            findings
                .into_iter()
                .filter(|it| known.matching(it, &subject, false).is_none())
                .map(|it| it.message),
        );
    }
    assert!(unknown.is_empty(), "{unknown:#?}");
}

#[test]
fn a_refused_file_is_an_input_error_unless_its_header_says_what_it_must_be() {
    let scratch = Scratch::new();
    let check = |text: String, status| {
        scratch.write("a.wgsl", text);
        scratch.run("check a.wgsl --checks emit,validity --format json").json(status)
    };
    let (valid, invalid) = ("const a = 1;", "const a: u32 = 1i;");
    assert_eq!(check(invalid.into(), 2)["errors"][0]["path"], "a.wgsl");
    let summary = check(format!("// verdict: refused\n{invalid}"), 0);
    assert_eq!(
        [&summary["checks"]["validity"]["passed"], &summary["checks"]["emit"]["passed"]],
        [1, 0]
    );
    assert_eq!(
        check(format!("// verdict: accepted\n{invalid}"), 1)["findings"][0]["kind"],
        "refused-valid"
    );
    assert_eq!(
        check(format!("// verdict: refused, no a\n{valid}"), 1)["findings"][0]["kind"],
        "accepted-invalid"
    );
}

#[test]
fn a_panic_while_reading_is_a_finding_and_its_text_is_reduced() {
    let scratch = Scratch::new();
    let helper = |index| {
        format!(
            "fn link{index}(a: i32) -> i32 {{\n  let b = a * {index};\n  return link{}(b);\n}}\n",
            index + 1
        )
    };
    let helpers: String = (0..250).map(helper).collect();
    scratch.write(
        "big.wgsl",
        format!(
            "enable f16;\n{helpers}fn link250(a: i32) -> i32 {{\n  return max(a, {PANICS} + 1);\n}}\n"
        ),
    );
    let summary =
        scratch.run(&format!("check big.wgsl --include-known --format json {PATIENT}")).json(1);
    assert_eq!(
        [&summary["findings"][0]["kind"], &summary["findings"][0]["target"]],
        ["panic", "wgsl-in"]
    );
    let report = summary["findings"][0]["report"].as_str().unwrap();
    let reduced = std::fs::read_to_string(scratch.path(report).join("case.wgsl")).unwrap();
    assert!(reduced.len() < 80 && reduced.contains("f16(7e4f)"), "{reduced}");
    assert_eq!(scratch.run(&format!("replay {report}")).status, Some(1));
}

#[test]
fn a_file_that_only_the_candidate_reads_is_judged_by_its_module() {
    let text = |word| {
        format!(
            "// expect: {word}\n@group(0) @binding(1) var<storage, read_write> out: u32;\n\
             @compute @workgroup_size(1) fn main() {{ out = 2 ** 3; }}"
        )
    };
    assert!(pipeline(&[Check::Reference], Side::Legacy).parse(wgsl(text(8))).is_err());
    let mut pipeline = pipeline(&[Check::Reference], misreader("2 ** 3", "2 * 2 * 2"));
    for (word, findings) in [(8, 0), (6, 1)] {
        let subject = pipeline.parse(wgsl(text(word))).unwrap();
        assert_eq!(subject.claim, None::<Claim>);
        assert_eq!(pipeline.judge(&subject, Depth::Full).unwrap().findings.len(), findings);
    }
}
