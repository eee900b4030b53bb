//! `naga-parity reduce`.

use std::fs;

use crate::findings::{panicking, signature, wrong_expectation};
use crate::program::Scratch;

#[track_caller]
fn assert_still_panics(scratch: &Scratch, file: &str) {
    let line = format!("check {file} --checks emit --include-known --reduce-time 0s --format json");
    assert_eq!(scratch.run(&line).json(1)["findings"][0]["kind"], "panic");
}

#[test]
fn a_users_shader_shrinks_to_its_bug() {
    let scratch = Scratch::new();
    scratch.write("big.wgsl", panicking(20));
    for output in ["small.wgsl", "small.CASE"] {
        let ended = scratch.run(&format!("reduce big.wgsl --checks emit --jobs 2 -o {output}"));
        assert_eq!(ended.status, Some(0), "{ended:?}");
        assert_still_panics(&scratch, output);
    }
    let small = fs::read_to_string(scratch.path("small.wgsl")).unwrap();
    assert!(small.lines().count() <= 15 && !small.contains("if"), "{small}");
}

#[test]
fn a_report_is_reduced_in_place() {
    let scratch = Scratch::new();
    let report = scratch.panic_report();
    assert!(scratch.run("triage").stdout.contains("not reduced"));
    let ended = scratch.run(&format!("reduce {}", signature(&report)));
    assert_eq!(ended.status, Some(0), "{ended:?}");

    assert!(!scratch.run("triage").stdout.contains("not reduced"));
    assert!(!fs::read_to_string(report.join("case.wgsl")).unwrap().contains("if"));
    assert!(fs::read_to_string(report.join("original.case")).unwrap().contains("deposit"));
    assert_eq!(scratch.run(&format!("replay {}", signature(&report))).status, Some(1));
}

#[test]
fn an_operand_that_the_front_end_would_fold_stays_a_variable() {
    let scratch = Scratch::new();
    let shader = "@group(0) @binding(1) var<storage, read_write> out: array<u64>;
                  @compute @workgroup_size(1) fn main() { out[0] = countOneBits(out[1]) + 1; }";
    scratch.write("wide.wgsl", shader);
    let ended = scratch.run("reduce wide.wgsl --checks spirv-val");
    assert!(ended.stdout.contains("countOneBits(") && !ended.stdout.contains('+'), "{ended:?}");
}

#[test]
fn a_finding_that_needs_the_shaders_own_words_keeps_it_whole() {
    let scratch = Scratch::new();
    scratch.write("wrong.wgsl", wrong_expectation(1));
    let ended = scratch.run("reduce wrong.wgsl --checks reference");
    assert_eq!(ended.stdout, wrong_expectation(1));
    assert!(ended.stderr.contains("kept whole"));
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let scratch = Scratch::new();
    scratch.write("fine.wgsl", "@compute @workgroup_size(1) fn main() {}");
    let lines = [
        ("reduce fine.wgsl --checks emit", "nothing to reduce"),
        // No system has both.
        ("reduce fine.wgsl --checks exec-dx12,exec-metal", "cannot run"),
        ("reduce fine.wgsl -o absent/small.wgsl", "no folder absent"),
        ("reduce absent.wgsl", "absent.wgsl"),
        ("reduce absent", "no report"),
    ];
    for (line, complaint) in lines {
        let ended = scratch.run(line);
        assert!(ended.status == Some(2) && ended.stderr.contains(complaint), "{ended:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_best_result_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let scratch = Scratch::new();
    scratch.write("big.wgsl", panicking(1000));
    let mut command = scratch.command("reduce big.wgsl --checks emit -o best.case", &[]);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("reducing"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();

    let rest: Vec<_> = lines.collect();
    assert!(child.wait().unwrap().success(), "{rest:?}");
    assert_still_panics(&scratch, "best.case");
}
