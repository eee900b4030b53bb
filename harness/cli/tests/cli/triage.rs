//! `naga-parity triage`, and the folder of reports under real processes.

use std::process::Stdio;

use naga_parity_campaign::Generator;
use naga_parity_load::{seeded_bytes, stored};
use naga_parity_triage::{Report, Store};

use crate::findings::{edit_record, signature, wrong_expectation};
use crate::program::{Ended, Scratch};

fn whole_reports(scratch: &Scratch) -> Vec<Report> {
    let reports = Store::new(scratch.path("reports")).reports().into_iter().map(Result::unwrap);
    reports.inspect(|report| drop(report.subject().unwrap())).collect()
}

fn with_wrong_shaders(count: u32) -> Scratch {
    let scratch = Scratch::new();
    (0..count).for_each(|n| scratch.write(&format!("shaders/{n}.wgsl"), wrong_expectation(n)));
    scratch
}

#[test]
fn new_findings_come_first_and_alone_fail_the_run() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("triage").status, Some(2));
    let reports = [1, 2].map(|n| scratch.report(&wrong_expectation(n), "--checks reference"));
    let statuses = |ended: &Ended| -> Vec<String> {
        let rows = ended.stdout.lines().filter(|line| line.contains("mismatch-wgsl-in"));
        rows.map(|row| row.split(' ').next().unwrap().to_owned()).collect()
    };

    for (report, expected, status) in
        [(&reports[0], ["new", "known"], 1), (&reports[1], ["known"; 2], 0)]
    {
        assert_eq!(scratch.run(&format!("triage accept {}", signature(report))).status, Some(0));
        let ended = scratch.run("triage");
        assert_eq!(statuses(&ended), expected, "{ended:?}");
        assert_eq!(ended.status, Some(status));
    }
    assert_eq!(scratch.run("check shader.wgsl --checks reference").status, Some(0));
    scratch.write("shader.wgsl", wrong_expectation(3));
    assert_eq!(scratch.run("check shader.wgsl --checks reference").status, Some(1));
}

#[test]
fn a_night_of_shards_merges_once_and_past_damage() {
    let scratch = with_wrong_shaders(2);
    for shard in ["a", "b"] {
        let reports = format!("--reports night/{shard}/reports");
        scratch.run(&format!("check shaders --checks reference {reports}"));
        scratch.run(&format!("fuzz --seed 1 --cases 2 --checks metal {reports}"));
    }
    scratch.write("night/c/broken/report.json", "{");
    for _ in 0..2 {
        let ended = scratch.run("triage night --markdown summary.md");
        assert_eq!(ended.status, Some(1));
        assert!(ended.stdout.ends_with("; 4 cases in 2 runs\n"), "{ended:?}");
        assert!(ended.stderr.contains("passed over") && ended.stderr.contains("broken"));
        assert_eq!(Vec::from_iter(whole_reports(&scratch).iter().map(Report::hits)), [2, 2]);
    }
    let summary = std::fs::read_to_string(scratch.path("summary.md")).unwrap();
    assert!(summary.contains("2 new findings") && summary.contains("\n| metal | "), "{summary}");
}

#[test]
fn a_newer_report_is_named_and_passed_over() {
    let scratch = Scratch::new();
    let report = scratch.panic_report();
    edit_record(&report, |record| record["format"] = 99.into());
    let ended = scratch.run("triage");
    assert!(ended.stderr.contains(signature(&report)) && ended.stderr.contains("format 99"));
    assert!(ended.stdout.starts_with("0 new findings"), "{ended:?}");
}

#[test]
fn an_artifact_is_judged_once() {
    let scratch = Scratch::new();
    (0..6).for_each(|n| scratch.write(&format!("artifacts/target/crash-{n}"), seeded_bytes(1, n)));
    let import = || scratch.run("triage artifacts --checks spirv-val --reduce-time 0s");
    let first = import();
    assert_eq!(first.stderr.matches("judging").count(), 6, "{first:?}");
    let second = import();
    assert!(second.stdout == first.stdout && !second.stderr.contains("judging"), "{second:?}");
}

#[test]
fn an_artifact_that_passes_is_kept_as_flaky() {
    let scratch = Scratch::new();
    scratch.write("oom-1", "");
    let ended = scratch.run("triage oom-1 --checks emit");
    assert!(
        ended.stdout.contains("flaky") && ended.stdout.contains("passes here: oom-1"),
        "{ended:?}"
    );
}

#[test]
fn an_artifact_of_a_run_without_fences_gives_the_same_case() {
    let scratch = Scratch::new();
    let [fenced, unfenced] =
        [false, true].map(|include_known| Generator::new(include_known, false));
    let generated = |bytes: &[u8], generator: &Generator| stored::to_string(&generator.case(bytes));
    let mut inputs = (0..).map(|index| seeded_bytes(1, index));
    let bytes = inputs.find(|it| generated(it, &fenced) != generated(it, &unfenced)).unwrap();
    scratch.write("crash-1", &bytes);
    let mut command = scratch.command("triage crash-1 --checks emit --reduce-time 0s", &[]);
    Ended::of(command.env("NAGA_PARITY_INCLUDE_KNOWN", "1"));
    let kept = whole_reports(&scratch)[0].subject().unwrap();
    assert!(stored::to_string(&kept) == generated(&bytes, &unfenced));
}

#[test]
fn an_artifact_that_hangs_is_stopped_and_replayed_in_a_child() {
    let scratch = Scratch::new();
    scratch.write("timeout-1", seeded_bytes(1, 0));
    let ended = scratch.run("triage timeout-1 --time-limit 1ns");
    assert!(ended.status == Some(1) && ended.stdout.contains("no verdict within 1ns"), "{ended:?}");

    let replay = format!("replay {} --tries 1", whole_reports(&scratch)[0].signature());
    assert_eq!(scratch.run(&format!("{replay} --time-limit 1ns")).status, Some(1));
    assert_eq!(scratch.run(&replay).status, Some(0));

    let report = whole_reports(&scratch).remove(0);
    scratch.run(&format!("reduce {} --time 1ms -o small.wgsl", report.signature()));
    assert!(scratch.path("small.wgsl.case").exists() && !scratch.path("small.wgsl").exists());
}

#[test]
fn a_path_that_is_no_input_is_an_error() {
    let scratch = with_wrong_shaders(1);
    for path in ["absent", "shaders/0.wgsl"] {
        let ended = scratch.run(&format!("triage {path}"));
        assert!(ended.status == Some(2) && ended.stderr.contains(path), "{ended:?}");
    }
}

fn start_check(scratch: &Scratch) -> std::process::Child {
    let mut command = scratch.command("check shaders --checks reference", &[]);
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn several_processes_write_one_folder() {
    let scratch = with_wrong_shaders(8);
    for mut child in [(); 4].map(|()| start_check(&scratch)) {
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
    assert_eq!(Vec::from_iter(whole_reports(&scratch).iter().map(Report::hits)), [4; 8]);
}

#[test]
fn a_kill_leaves_every_report_whole_or_absent() {
    let scratch = with_wrong_shaders(60);
    let mut before = 0;
    for _ in 0..8 {
        let mut child = start_check(&scratch);
        // This folder exists only while a file is being written.
        while !scratch.path("reports/.work").exists() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let after = whole_reports(&scratch).len();
        assert!(after >= before);
        before = after;
        scratch.report(&wrong_expectation(100), "--checks reference");
    }
    start_check(&scratch).wait().unwrap();
    assert_eq!(whole_reports(&scratch).len(), 61);
}

/// Runs the program from a shell, after `limits`.
#[cfg(unix)]
fn run_limited(scratch: &Scratch, limits: &str, line: &str) -> Ended {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" {line}"), crate::program::PROGRAM]);
    Ended::of(shell.current_dir(scratch.path("")))
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_harms_no_report() {
    let scratch = with_wrong_shaders(8);
    scratch.run("check shaders/0.wgsl --checks reference");
    // Repeated, so that the first error often comes while another job is writing.
    for _ in 0..20 {
        // A limit on the size of files fails a write midway, as a full disk does.
        let line = "check shaders --checks reference --jobs 4";
        let ended = run_limited(&scratch, "trap '' XFSZ; ulimit -f 1", line);
        assert!(ended.status != Some(0) && ended.stderr.contains("cannot write"), "{ended:?}");
        assert_eq!(Vec::from_iter(whole_reports(&scratch).iter().map(Report::hits)), [1]);
        assert!(!scratch.path("reports/.work").exists());
    }
}

#[cfg(unix)]
#[test]
fn an_artifact_that_kills_the_child_is_a_crash() {
    let scratch = Scratch::new();
    scratch.write("crash-1", seeded_bytes(1, 0));
    // The child dies of a signal while it stores the case, which is larger than any other file.
    let ended = run_limited(&scratch, "ulimit -c 0; ulimit -f 8", "triage crash-1");
    assert!(ended.stdout.contains("crash-ir-") && ended.stdout.contains("SIGXFSZ"), "{ended:?}");
    assert_eq!(whole_reports(&scratch)[0].input(), Some(seeded_bytes(1, 0)));
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_an_artifact_is_judged_is_no_crash() {
    use std::os::unix::process::CommandExt;

    let scratch = Scratch::new();
    scratch.write("crash-1", seeded_bytes(1, 0));
    // The child is the first to ask for code. The emitter then does what a terminal would.
    let body = r#"if [ "$1" = describe ]; then
            echo '{"reads": "ir", "writes": ["spv"]}' >"$2/output"; exit
        fi
        [ -e sent ] || { kill -s INT -- "-$(cat group)" && touch sent; }
        exit 77"#;
    crate::doubles::script(&scratch.path(""), "emitter", body);
    let line =
        r#"echo $$ >group; exec "$0" triage crash-1 --checks emit --candidate command:./emitter"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", line, crate::program::PROGRAM]).process_group(0);
    let ended = Ended::of(shell.current_dir(scratch.path("")));
    assert!(scratch.path("sent").exists(), "{ended:?}");
    assert!(ended.stdout.contains("passes here") && !ended.stdout.contains("SIGINT"), "{ended:?}");
}
