//! Matching, adding and verifying known findings.

use std::fs;
use std::time::Duration;

use naga_parity_pipeline::Pipeline;
use naga_parity_triage::{
    Acceptance, Known, KnownFindings, RecordOptions, Verification, Verifier, accept,
};

use crate::support::{
    Folder, broken, case, division, healthy, record, record_shared, shared_finding_of, to_operator,
};

fn with_known(rule: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "known/mine/finding.toml",
        &format!("format = 1\ntitle = 'Mine'\n[match]\n{rule}\n"),
    );
    folder
}

fn verify(all: &KnownFindings, known: &Known, pipeline: &Pipeline) -> Verification {
    Verifier::new(all, pipeline.settings().clone(), Duration::from_nanos(1), &to_operator)
        .verify(known)
}

#[test]
fn the_candidates_own_finding_can_be_neither_matched_nor_accepted() {
    let folder = with_known("message = 'naga_div'\nblame = 'candidate'");
    assert!(!record(&folder.recorder(), &division(0), Some(&to_operator)).known);
    let error = accept(&folder.store(), &folder.reports()[0], Acceptance::default()).unwrap_err();
    assert!(error.to_string().contains("only the candidate has it"), "{error}");
}

#[test]
fn a_hit_looks_known_only_if_its_output_fits_too() {
    let subject = division(0);
    let looks_known = |output| {
        let folder = with_known(&format!("holds = 'binary:Divide'\noutput = '{output}'"));
        folder.recorder().looks_known(&mut broken(), &shared_finding_of(&subject), &subject)
    };
    assert!(looks_known("naga_div") && !looks_known("naga_neg"));
}

#[test]
fn every_key_must_hold() {
    let subject = division(0);
    let matches = |rule: &str| {
        let known = KnownFindings::load(with_known(rule).path()).unwrap();
        known.matching(&shared_finding_of(&subject), &subject, false).is_some()
    };
    assert!(matches(
        "message = ['nope', 'naga_div']\nkind = 'invalid'\nblame = ['Both', 'candidate']"
    ));
    assert!(!matches("message = 'naga_mod'"));
    for key in [
        "check = 'dxc'",
        "route = 'dxc'",
        "kind = 'panic'",
        "target = 'msl'",
        "blame = 'toolchain'",
        "tool = '.'",
        "source = '.'",
        "signature = 'x'",
    ] {
        assert!(!matches(&format!("message = 'naga_div'\n{key}")), "{key}");
    }
}

#[test]
fn a_known_hit_writes_nothing_unless_it_is_included() {
    let folder = with_known("message = 'naga_div'");
    let recorded =
        record_shared(&folder.recorder(), &division(0), Some(&|_, _, _| panic!("reduced")));
    assert!(recorded.known && recorded.first && recorded.report.is_none());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let included = folder.recorder_with(RecordOptions { include_known: true, run: None });
    let recorded = record_shared(&included, &division(0), None);
    assert!(recorded.known);
    assert_eq!(recorded.report, Some(folder.path().join("mine")));
}

#[test]
fn what_a_case_holds_counts_only_once_it_is_reduced() {
    let folder = with_known("holds = 'binary:ExclusiveOr'");
    let is_known = |body, reduce| record_shared(&folder.recorder(), &case(body), reduce).known;
    assert!(is_known("a[0] = (a[1] ^ a[2]) + 1u;", Some(&to_operator)));
    assert!(!is_known("a[0] = (a[1] ^ a[2]) + 1u;", None));
    assert!(!is_known("a[0] = a[1] | a[2]; a[1] ^= 1u;", Some(&to_operator)), "it hid another bug");
}

#[test]
fn an_accepted_report_is_known_until_it_is_fixed() {
    for (body, other) in [("a[0] = a[1] ^ 3u;", "a[0] |= 1u;"), ("a[0] /= a[1];", "a[0] ^= 1u;")] {
        let folder = Folder::new();
        record_shared(&folder.recorder(), &case(body), Some(&to_operator));
        let acceptance = Acceptance { name: Some("mine".into()), ..Acceptance::default() };
        let accept = || accept(&folder.store(), &folder.reports()[0], acceptance.clone());
        accept().unwrap();
        assert!(accept().unwrap_err().to_string().contains("there already"));

        assert!(record_shared(&folder.recorder(), &case(body), Some(&to_operator)).known);
        assert!(!record_shared(&folder.recorder(), &case(other), Some(&to_operator)).known);
        let known = KnownFindings::load(folder.path()).unwrap();
        let mine = known.get("mine").unwrap();
        assert_eq!(verify(&known, mine, &broken()), Verification::Reproduces);
        assert!(matches!(verify(&known, mine, &healthy()), Verification::Fixed(1..)));
    }
}

#[test]
fn a_known_findings_readme_gives_its_title_and_cause_as_text() {
    let folder = Folder::new();
    record_shared(&folder.recorder(), &division(0), Some(&to_operator));
    let acceptance = Acceptance {
        name: Some("mine".into()),
        title: Some("`a<b>` is <b>wrong".into()),
        why: Some("One ` alone,\n<i>".into()),
        upstream: None,
    };
    let accepted = accept(&folder.store(), &folder.reports()[0], acceptance).unwrap();
    let included = folder.recorder_with(RecordOptions { include_known: true, run: None });
    let reported = record_shared(&included, &division(0), Some(&to_operator)).report.unwrap();
    for folder in [accepted, reported] {
        let readme = fs::read_to_string(folder.join("README.md")).unwrap();
        let opening = "# `a<b>` is \\<b\\>wrong\n\nOne \\` alone, \\<i\\>\n\n";
        assert!(
            readme.starts_with(opening) && readme.contains("\nnaga --shader-model"),
            "{readme}"
        );
    }
}

#[test]
fn only_a_widening_that_changes_the_sign_has_that_shape() {
    let known =
        KnownFindings::load(with_known("holds = 'shape:MixedSignWidening'").path()).unwrap();
    let finding = shared_finding_of(&division(0));
    let has_shape = |value: &str| {
        known.matching(&finding, &case(&format!("a[0] = u32({value});")), true).is_some()
    };
    assert!(has_shape("i64(a[1])") && has_shape("vec2<u64>(vec2(i32(a[1]))).x"));
    assert!(
        !has_shape("u64(a[1])") && !has_shape("i64(i32(a[1]))") && !has_shape("i64(f32(a[1]))")
    );
}

#[test]
fn a_provisional_report_cannot_be_accepted() {
    let folder = Folder::new();
    record_shared(&folder.recorder(), &case("a[0] ^= 1u;"), None);
    let error = accept(&folder.store(), &folder.reports()[0], Acceptance::default()).unwrap_err();
    assert!(error.to_string().contains("naga-parity reduce"), "{error}");
}

#[test]
fn one_whose_tool_is_absent_is_skipped_and_not_fixed() {
    let known = KnownFindings::load(Folder::new().path()).unwrap();
    let verification =
        verify(&known, known.get("7696-workgroup-array-stride").unwrap(), &healthy());
    assert!(matches!(verification, Verification::Skipped(_)), "{verification:?}");
}

#[test]
fn a_users_own_overrides_a_shipped_one_however_it_was_saved() {
    let folder = Folder::new();
    let manifest = "\u{feff}format = 1\r\n\r\ntitle = 'Mine'\r\n[match]\r\nmessage = 'x'\r\n";
    folder.write("known/7696-workgroup-array-stride/finding.toml", manifest);
    let known = KnownFindings::load(folder.path()).unwrap();
    assert_eq!(known.get("7696-workgroup-array-stride").unwrap().title, "Mine");
}

#[test]
fn a_mistake_names_its_file_and_cause() {
    let mistakes = [
        ("mesage = 'x'", "unknown field `mesage`"),
        ("message = '('", "unclosed group"),
        ("message = 'x'\nkind = 'panik'", "`panik` is not one of"),
        ("message = 3", "a string or a list"),
        ("kind = 'panic'", "would hide other bugs"),
        ("message = ''", "would hide other bugs"),
        ("message = ['naga_div', '.*']", "would hide other bugs"),
        ("message = ''\nholds = 'math:Dot'", "would hide other bugs"),
        ("output = '\\w'", "would hide other bugs"),
        ("holds = 'statement:Store'", "would hide other bugs"),
    ];
    for (rule, cause) in mistakes {
        let error = KnownFindings::load(with_known(rule).path()).unwrap_err().to_string();
        assert!(error.contains("finding.toml") && error.contains(cause), "{error}");
    }
}
