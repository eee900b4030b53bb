//! Damage, links, odd names and rationed resources.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::findings::{signature, wrong_expectation};
use crate::program::{DIVISION, Ended, PROGRAM, Scratch};

/// Runs the program in a shell, after `setup`.
fn run_after(scratch: &Scratch, setup: &str, line: &str) -> Ended {
    let script = format!("{setup}; exec \"$0\" {line}");
    Ended::of(Command::new("sh").current_dir(scratch.path("")).args(["-c", &script, PROGRAM]))
}

#[test]
fn a_report_with_a_truncated_case_takes_no_hit_and_fails_triage() {
    let scratch = Scratch::new();
    let damaged = scratch.report(&wrong_expectation(1), "--checks reference");
    fs::write(damaged.join("case.case"), "(format: 1, na").unwrap();
    let again = scratch.report(&wrong_expectation(1), "--checks reference");
    assert_eq!(signature(&again), format!("{}.2", signature(&damaged)));
    assert_eq!(scratch.run(&format!("triage accept {}", signature(&again))).status, Some(0));
    assert_eq!(scratch.run("triage").status, Some(2));
}

#[test]
fn links_are_followed_and_one_to_nothing_counts_only_as_a_shader() {
    let scratch = Scratch::new();
    let report = scratch.report(&wrong_expectation(1), "--checks reference");
    scratch.run(&format!("triage accept {} --name mine", signature(&report)));
    let manifest = scratch.path("reports/known/mine/finding.toml");
    fs::rename(&manifest, scratch.path("elsewhere.toml")).unwrap();
    symlink(scratch.path("elsewhere.toml"), manifest).unwrap();
    scratch.write("all/known.wgsl", wrong_expectation(1));
    symlink("gone", scratch.path("all/notes.txt")).unwrap();
    symlink(".", scratch.path("all/again")).unwrap();
    assert_eq!(scratch.run("check all --checks reference").status, Some(0));
    symlink("gone", scratch.path("all/lost.wgsl")).unwrap();
    assert_eq!(scratch.run("check all --checks reference").status, Some(2));
}

#[test]
fn no_escape_character_reaches_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("all/\x1b[2Jbroken.wgsl", "fn \x1b[2J");
    scratch
        .write("all/\x1b[2Jwrong.wgsl", format!("// feature: \x1b[2J\n{}", wrong_expectation(1)));
    let ended = scratch.run("check all --checks reference");
    assert!(ended.status == Some(1) && !(ended.stdout + &ended.stderr).contains('\x1b'));
}

#[test]
fn the_replay_command_of_a_folder_that_looks_like_an_option_works() {
    let scratch = Scratch::new();
    scratch.write("wrong.wgsl", wrong_expectation(1));
    let summary =
        scratch.run("check wrong.wgsl --checks reference --reports=-x --format json").json(1);
    let replay = summary["findings"][0]["replay"].as_str().unwrap().strip_prefix("naga-parity ");
    assert_eq!(run_after(&scratch, "true", replay.unwrap()).status, Some(1));
}

#[test]
fn a_full_disk_costs_no_summary_and_leaves_no_half_page() {
    let scratch = Scratch::new();
    scratch.report(&wrong_expectation(1), "--checks reference");
    let full = "trap '' XFSZ; ulimit -f 0";
    let ended = run_after(&scratch, full, "fuzz --seed 1 --cases 2 --checks emit");
    assert!(ended.status == Some(2) && ended.stdout.contains("after 2 cases"), "{ended:?}");
    scratch.write("page.html", "the last page");
    assert_eq!(run_after(&scratch, full, "triage --html page.html").status, Some(2));
    assert_eq!(fs::read_to_string(scratch.path("page.html")).unwrap(), "the last page");
}

#[test]
#[cfg(target_os = "linux")]
fn four_gigabytes_of_address_space_are_enough() {
    let scratch = Scratch::new();
    scratch.write("padded.wgsl", format!("{DIVISION}{}", " ".repeat(2_000_000)));
    let ended = run_after(&scratch, "ulimit -v 4000000", "check padded.wgsl --checks reference");
    assert_eq!(ended.status, Some(0), "{ended:?}");
}

#[test]
fn a_short_time_limit_switches_no_tool_off() {
    let scratch = Scratch::new();
    scratch.write("good.wgsl", DIVISION);
    let ended =
        scratch.run("check good.wgsl --checks exec-msl-on-cpu --time-limit 1ms --reduce-time 0s");
    assert!(!ended.stdout.contains("self-test"), "{ended:?}");
    assert!(ended.stdout.contains("exec-msl-on-cpu used"), "{ended:?}");
}
