//! The folder of reports under several writers, failures and damage.

use std::fs;

use naga_parity_triage::{Error, Hit, Origin, RecordOptions};

use crate::support::{Folder, case, division, edit, faulty, finding_of, record, to_operator};

#[test]
fn writers_that_share_only_the_folder_lose_no_hit() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                let recorder = folder.recorder();
                (0..5).for_each(|n| drop(record(&recorder, &division(n), None)));
                recorder.finish().unwrap();
            });
        }
    });
    assert_eq!(folder.hits(), [30]);
}

#[test]
fn a_kill_between_the_two_renames_of_a_replacement_loses_nothing() {
    let folder = Folder::new();
    let report = folder.run(&division(0), None);
    folder.write(".work/folder/report.json", "{ half");
    let replaced = folder.path().join(".work/replaced");
    fs::create_dir(&replaced).unwrap();
    fs::rename(&report, replaced.join(report.file_name().unwrap())).unwrap();

    assert_eq!(folder.hits(), [1]);
    assert!(report.exists() && !folder.path().join(".work").exists());
}

#[test]
fn a_failed_write_is_an_error_and_the_next_hit_tries_again() {
    let folder = Folder::new();
    let recorder = folder.recorder();
    fs::create_dir(folder.path().join(".lock")).unwrap();
    let subject = &division(0);
    let hit = Hit { subject, finding: &finding_of(subject), origin: Origin::Bytes(&[]) };
    assert!(matches!(recorder.record(&mut faulty(), hit, None), Err(Error::Write { .. })));

    fs::remove_dir(folder.path().join(".lock")).unwrap();
    assert!(recorder.record(&mut faulty(), hit, None).unwrap().first);
    assert_eq!(folder.hits(), [1]);
}

#[test]
fn damaged_and_newer_reports_are_named_and_left_alone() {
    let edits = [
        ("\"format\": 1", "\"format\": 2", "update naga-parity"),
        ("\"hits\"", "\"hits", "is damaged"),
        ("\"README.md\"", "\"../../secret\"", "not a plain file name"),
        ("\"README.md\"", "\"gone.log\"", "gone.log is missing"),
    ];
    for (from, to, complaint) in edits {
        let folder = Folder::new();
        let damaged = folder.run(&division(0), None);
        edit(&damaged.join("report.json"), from, to);
        let before = fs::read(damaged.join("report.json")).unwrap();

        assert_ne!(folder.run(&division(1), None), damaged);
        assert_eq!(fs::read(damaged.join("report.json")).unwrap(), before);
        let [Err(error), Ok(_)] = &folder.store().reports()[..] else { panic!("{complaint}") };
        let error = error.to_string();
        assert!(error.contains(complaint) && error.contains(damaged.to_str().unwrap()), "{error}");
    }
}

#[test]
fn merging_adds_hits_once_and_keeps_the_reduced_case() {
    let (here, there) = (Folder::new(), Folder::new());
    here.run(&division(0), None);
    there.run(&division(1), Some(&to_operator));
    there.run(&division(2), None);
    for _ in 0..2 {
        here.store().merge(there.path()).unwrap();
        here.store().merge(here.path()).unwrap();
        there.store().merge(here.path()).unwrap();
        assert_eq!((here.hits(), there.hits()), (vec![3], vec![3]));
    }
    assert!(here.reports()[0].is_reduced());
}

#[test]
fn a_run_is_seen_by_its_whole_name_even_after_its_report_has_moved() {
    let folder = Folder::new();
    let options = RecordOptions { run: Some("crash-10".into()), ..RecordOptions::default() };
    record(&folder.recorder_with(options), &case("a[0] = (a[1] ^ a[2]) + 1u;"), None);
    let seen = || ["crash-10", "crash-1"].map(|run| folder.store().has_seen(run, b"other"));
    assert_eq!(seen(), [true, false]);

    folder.reports()[0].reduce(&mut faulty(), &to_operator).unwrap();
    assert_eq!(seen(), [true, false]);
}

#[test]
fn a_report_stays_small_after_many_runs() {
    let (folder, subject) = (Folder::new(), division(0));
    let report = folder.run(&subject, None);
    let hits = r#"{"count": 2, "first": "2020-01-01T00:00:00Z", "last": "2020-01-01T00:00:00Z", "system": "x"}"#;
    let runs: String = (0..1000).map(|run| format!("\"old{run}\": {hits},")).collect();
    edit(&report.join("report.json"), "\"runs\": {", &format!("\"runs\": {{{runs}"));
    folder.run(&subject, None);

    assert_eq!(folder.hits(), [2002]);
    assert_eq!(
        fs::read_to_string(report.join("report.json")).unwrap().matches("\"count\"").count(),
        257
    );
}
