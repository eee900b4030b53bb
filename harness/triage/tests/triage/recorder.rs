//! From hits to reports.

use std::cell::Cell;
use std::fs;

use naga_parity_load::Subject;
use naga_parity_pipeline::{Finding, Pipeline};
use naga_parity_triage::{Hit, Origin, Reduction};

use crate::support::{
    Folder, case, division, faulty, fickle, finding_of, healthy, record, to_operator,
};

#[test]
fn one_bug_gives_one_folder_with_a_count_and_a_few_examples() {
    let folder = Folder::new();
    let recorder = folder.recorder();
    let firsts: Vec<_> =
        (0..20).map(|n| record(&recorder, &division(n), Some(&to_operator)).first).collect();
    recorder.finish().unwrap();
    let report = folder.run(&division(99), Some(&|_, _, _| panic!("it is reduced already")));

    assert_eq!(firsts.iter().position(|first| !first), Some(1));
    assert_eq!(folder.hits(), [21]);
    let names: Vec<_> =
        fs::read_dir(&report).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(
        names.iter().filter(|name| name.to_string_lossy().starts_with("example-")).count(),
        3
    );
    for name in [
        "case.wgsl",
        "original.case",
        "input.bin",
        "baseline.hlsl",
        "candidate.hlsl",
        "outputs.diff",
    ] {
        assert!(report.join(name).is_file(), "{name}");
    }
    let readme = fs::read_to_string(report.join("README.md")).unwrap();
    assert!(readme.contains("\nnaga --shader-model 67 case.wgsl out.hlsl\n"), "{readme}");
    assert!(readme.contains("--candidate faulty"), "{readme}");
}

#[test]
fn bugs_with_one_symptom_are_told_apart_and_a_frequent_one_is_only_sampled() {
    let folder = Folder::new();
    let recorder = folder.recorder();
    let reductions = Cell::new(0);
    let reduce = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
        reductions.set(reductions.get() + 1);
        to_operator(pipeline, subject, finding)
    };
    for n in 0..40 {
        record(&recorder, &case(&format!("a[0] = (a[1] ^ a[2]) + {n}u;")), Some(&reduce));
    }
    assert_eq!(reductions.get(), 8);
    record(&recorder, &case("a[0] = (a[1] | a[2]) + 1u;"), Some(&reduce));
    recorder.finish().unwrap();
    assert_eq!(folder.hits(), [40, 1]);
}

#[test]
fn reducing_a_provisional_report_splits_it_and_keeps_the_alias() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let provisional = folder.run(&case("a[0] = (a[1] ^ a[2]) + 1u;"), None);
    assert_eq!(folder.run(&case("a[0] = (a[1] | a[2]) + 1u;"), None), provisional);
    elsewhere.store().merge(folder.path()).unwrap();

    let by_own_finding = |pipeline: &mut Pipeline, subject: &Subject, _: &Finding| {
        to_operator(pipeline, subject, &finding_of(subject))
    };
    let moved = folder.reports()[0].reduce(&mut faulty(), &by_own_finding).unwrap();
    assert_eq!(moved.len(), 2);
    assert!(!provisional.exists());
    assert_eq!(folder.store().find(&provisional).unwrap().folder(), moved[0]);

    folder.store().merge(elsewhere.path()).unwrap();
    assert!(!provisional.exists(), "a merge brought it back");
}

#[test]
fn hits_that_come_during_a_reduction_are_kept() {
    let folder = Folder::new();
    folder.run(&division(0), None);
    let meanwhile = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
        folder.run(&division(0), None);
        to_operator(pipeline, subject, finding)
    };
    folder.reports()[0].reduce(&mut faulty(), &meanwhile).unwrap();
    assert_eq!(folder.hits(), [2]);
}

#[test]
fn a_reduction_that_is_cut_short_stays_provisional() {
    let unfinished = |_: &mut Pipeline, subject: &Subject, _: &Finding| Reduction {
        subject: subject.clone(),
        minimal: false,
    };
    let recorded = record(&Folder::new().recorder(), &case("a[0] ^= 1u;"), Some(&unfinished));
    assert!(recorded.signature.contains("-unreduced-"), "{recorded:?}");
}

#[test]
fn a_finding_that_does_not_repeat_is_flaky_until_a_case_that_does_replaces_it() {
    let folder = Folder::new();
    let subject = &division(0);
    let hit = Hit { subject, finding: &finding_of(subject), origin: Origin::Bytes(&[]) };
    let recorded = folder.recorder().record(&mut healthy(), hit, None).unwrap();
    let readme =
        || fs::read_to_string(recorded.report.as_ref().unwrap().join("README.md")).unwrap();
    assert!(recorded.flaky && readme().contains("Flaky") && readme().contains("IR only"));

    folder.run(&division(1), None);
    assert!(!readme().contains("Flaky"));
    assert_eq!(folder.hits(), [2]);
}

#[test]
fn a_report_replays_with_the_emitters_that_it_is_given() {
    let folder = Folder::new();
    folder.run(&division(0), None);
    let report = &folder.reports()[0];
    assert_eq!(report.replay(&mut faulty(), 2).unwrap().repeats.len(), 2);

    assert!(!report.replay(&mut faulty(), 2).unwrap().is_flaky());
    assert!(report.replay(&mut fickle(), 4).unwrap().is_flaky());
    let readme = || fs::read_to_string(report.folder().join("README.md")).unwrap();
    let before = readme();
    report.mark_flaky().unwrap();
    let note = "**Flaky:** it did not happen every time that this case ran.\n\n";
    assert!(readme().contains(note) && readme().replace(note, "") == before, "{}", readme());
    assert!(
        fs::read_to_string(report.folder().join("report.json"))
            .unwrap()
            .contains("\"flaky\": true")
    );

    let fixed = report.replay(&mut healthy(), 2).unwrap();
    assert!(fixed.repeats.is_empty() && fixed.skipped.is_none());
    assert_eq!(fixed.changes, [["candidate", "faulty", "single-pass"]]);
}
