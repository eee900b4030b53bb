//! `naga-parity replay`.

use crate::findings::{edit_record, signature, wrong_expectation};
use crate::program::{Ended, Scratch};

#[test]
fn a_report_replays_elsewhere_and_says_what_differs() {
    let (here, elsewhere) = (Scratch::new(), Scratch::new());
    let report = here.panic_report();
    edit_record(&report, |record| record["setup"]["system"] = "windows-x86_64".into());
    for path in [report.clone(), report.join("report.json")] {
        let ended = Ended::of(&mut elsewhere.command("replay", &[path.to_str().unwrap()]));
        assert_eq!(ended.status, Some(1), "{ended:?}");
        assert!(ended.stdout.contains("still happens") && ended.stdout.contains("is not cached"));
        assert!(ended.stdout.contains("system differs: the report had windows-x86_64"));
    }
}

#[test]
fn one_that_no_longer_happens_succeeds() {
    let scratch = Scratch::new();
    let report = scratch.report(&wrong_expectation(1), "--checks reference");
    let case = std::fs::read_to_string(report.join("case.case")).unwrap();
    std::fs::write(report.join("case.case"), case.replace("U32(1000)", "U32(1)")).unwrap();
    let ended = scratch.run(&format!("replay {}", signature(&report)));
    assert_eq!(ended.status, Some(0), "{ended:?}");
    assert!(ended.stdout.contains("no longer happens"));
}

#[cfg(not(target_os = "macos"))]
#[test]
fn one_whose_tool_is_absent_is_not_called_fixed() {
    let scratch = Scratch::new();
    let report = scratch.panic_report();
    edit_record(&report, |record| {
        record["finding"]["check"] = "exec-metal".into();
        record["finding"]["target"] = "msl".into();
    });
    let ended = scratch.run(&format!("replay {}", signature(&report)));
    assert_eq!(ended.status, Some(2), "{ended:?}");
    assert!(ended.stderr.contains("skipped"), "{ended:?}");
}

#[test]
fn an_emitter_that_a_report_names_is_only_text() {
    let scratch = Scratch::new();
    let report = scratch.panic_report();
    edit_record(&report, |record| {
        record["setup"]["candidate"] = "path:$(touch ran)\u{1b}[2J".into()
    });
    let ended = scratch.run(&format!("replay {}", signature(&report)));
    assert_eq!(ended.status, Some(1), "{ended:?}");
    assert!(
        ended.stdout.contains("had path:$(touch ran) [2J, this run has single-pass"),
        "{ended:?}"
    );
    assert!(!scratch.path("ran").exists());
}

#[test]
fn a_missing_or_damaged_report_is_named() {
    let scratch = Scratch::new();
    let report = scratch.panic_report();
    std::fs::write(report.join("case.case"), "(format: 1, naga").unwrap();
    for (name, complaint) in
        [(signature(&report), "case.case is damaged"), ("nope", "no report at nope")]
    {
        let ended = scratch.run(&format!("replay {name}"));
        assert_eq!(ended.status, Some(2));
        assert!(ended.stderr.contains(complaint), "{ended:?}");
    }
}

#[test]
fn a_replay_without_the_candidate_that_had_the_finding_cannot_tell() {
    let scratch = Scratch::new();
    let report = scratch.report(&wrong_expectation(1), "--checks reference");
    let case = std::fs::read_to_string(report.join("case.case")).unwrap();
    std::fs::write(report.join("case.case"), case.replace("U32(1000)", "U32(1)")).unwrap();
    edit_record(&report, |record| record["setup"]["candidate"] = "../wgpu".into());
    let replay = |more| scratch.run(&format!("replay {} {more}", signature(&report)));
    let forgetful = replay("");
    assert!(
        forgetful.status == Some(2) && forgetful.stderr.contains("--candidate"),
        "{forgetful:?}"
    );
    assert_eq!(replay("--candidate single-pass").status, Some(0));
}
