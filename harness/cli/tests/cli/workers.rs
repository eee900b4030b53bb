//! A worker that is killed, stopped or wedged costs one request, and leaves nothing behind.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use naga_parity_pipeline::{Check, self_test};
use naga_parity_protocol::{Answer, Failure, Request, Route, Worker};
use tempfile::tempdir;

use crate::doubles;
use crate::program::{self, PROGRAM};

/// Postcard for a tool named `x`, and for `Ok(Answer::Accepted)`.
const GREETING: &[u8] = &[0, 1, b'x', 0, 0];
const ACCEPTED: &[u8] = &[0, 0];
/// Shell code for a child that keeps the FIFO `alive` open until it is killed.
const LINGER: &str = r#"exec 9>"$(dirname "$0")/alive"; (sleep 60; echo survived >&9) &"#;

fn worker(program: &Path, seconds: u64) -> Worker {
    program::worker(program, Route::SpirvTools, seconds)
}

/// A worker that greets, and then runs shell code.
fn scripted(folder: &Path, seconds: u64, body: &str) -> Worker {
    worker(&doubles::script(folder, "worker", &format!("{}\n{body}", send(GREETING))), seconds)
}

/// Shell code that sends one short message.
fn send(message: &[u8]) -> String {
    let frame = [&[message.len() as u8, 0, 0, 0], message].concat();
    format!("printf '{}'", frame.iter().map(|byte| format!("\\{byte:03o}")).collect::<String>())
}

fn ask(worker: &mut Worker, instructions: usize) -> Result<Answer, Failure> {
    worker.call(&Request::Assemble("OpNop\n".repeat(instructions)))
}

fn signal(name: &str, target: impl ToString) {
    let arguments = ["-c", r#"kill -s "$0" -- "$1""#, name, &target.to_string()];
    assert!(Command::new("sh").args(arguments).status().unwrap().success());
}

fn make_fifo(folder: &Path) -> std::path::PathBuf {
    assert!(Command::new("mkfifo").arg(folder.join("alive")).status().unwrap().success());
    folder.join("alive")
}

#[test]
fn a_stopped_worker_costs_one_request_even_if_the_pipe_is_full() {
    let mut worker = worker(PROGRAM.as_ref(), 3);
    worker.tool().unwrap();
    signal("STOP", worker.process_id().unwrap());
    assert_eq!(ask(&mut worker, 200_000), Err(Failure::Timeout { seconds: 3 }));
    assert!(matches!(ask(&mut worker, 1), Ok(Answer::Spirv(_))));
}

#[test]
fn a_killed_worker_costs_at_most_the_request_in_flight() {
    let mut worker = worker(PROGRAM.as_ref(), 60);
    worker.tool().unwrap();
    let id = worker.process_id().unwrap();
    signal("STOP", id);
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(300));
        signal("KILL", id);
    });
    match ask(&mut worker, 1) {
        Err(Failure::Crash { error, .. }) => assert!(error.contains("SIGKILL"), "{error}"),
        // It died before the request was sent.
        other => assert!(other.is_ok() && worker.process_id() != Some(id), "{other:?}"),
    }
    assert!(matches!(ask(&mut worker, 1), Ok(Answer::Spirv(_))));
}

#[test]
fn a_worker_is_kept_between_requests_and_is_out_of_reach_of_ctrl_c() {
    let mut worker = worker(PROGRAM.as_ref(), 60);
    assert_eq!(worker.process_id(), None);
    ask(&mut worker, 1).unwrap();
    let id = worker.process_id().unwrap();
    assert!(matches!(worker.call(&Request::Assemble("?".into())), Err(Failure::Invalid { .. })));
    assert_eq!(worker.process_id(), Some(id));
    // This succeeds only if it leads a process group of its own.
    signal("0", format!("-{id}"));
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_driver_prints_goes_to_the_log() {
    let mut worker = worker(PROGRAM.as_ref(), 60);
    worker.tool().unwrap();
    let stream = |fd| fs::read_link(format!("/proc/{}/fd/{fd}", worker.process_id().unwrap()));
    assert_eq!(stream(1).unwrap(), stream(2).unwrap());
}

#[test]
fn a_wedged_worker_is_ended_with_its_children_and_its_files() {
    let folder = tempdir().unwrap();
    let fifo = make_fifo(folder.path());
    let body = format!(r#"{LINGER} touch "$TMPDIR/litter"; printf %s "$TMPDIR" >&9; wait"#);
    let mut worker = scripted(folder.path(), 2, &body);
    worker.tool().unwrap();
    let alive = File::open(fifo).unwrap();
    assert_eq!(ask(&mut worker, 1), Err(Failure::Timeout { seconds: 2 }));
    let scratch = read_to_string(alive).unwrap();
    assert!(scratch.contains("naga-parity-worker-") && !scratch.contains("survived"), "{scratch}");
    assert!(!Path::new(&scratch).exists());
}

#[test]
fn a_busy_worker_and_its_tool_do_not_outlive_a_parent_that_is_killed() {
    let (folder, temporary) = (tempdir().unwrap(), tempdir().unwrap());
    let fifo = make_fifo(folder.path());
    let compiler = doubles::script(folder.path(), "metal", &format!("{LINGER} wait"));
    let mut parent = Command::new(PROGRAM)
        .args(["fuzz", "--cases", "1", "--every-check", "--checks", "metal", "--reports"])
        .arg(folder.path())
        .envs([("NAGA_PARITY_METAL", compiler.as_path()), ("TMPDIR", temporary.path())])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (opened, alive) = std::sync::mpsc::channel();
    thread::spawn(move || opened.send(File::open(fifo).unwrap()));
    let alive = alive.recv_timeout(Duration::from_secs(50));
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert_eq!(read_to_string(alive.expect("the tool starts")).unwrap(), "");
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn a_crash_names_its_cause_and_keeps_the_end_of_a_flooded_log() {
    let folder = tempdir().unwrap();
    let body = "head -c 1 >/dev/null; yes | head -n 500000 >&2
        echo 'a.c:1: Assertion failed' >&2; exit 3";
    let Err(Failure::Crash { error, log }) = ask(&mut scripted(folder.path(), 60, body), 1) else {
        panic!("not a crash");
    };
    assert_eq!(error, "the worker died (exit status: 3): a.c:1: Assertion failed");
    assert!(log.len() == 16 << 10 && log.ends_with("y\na.c:1: Assertion failed\n"));
}

#[test]
fn a_worker_that_reports_a_lost_device_is_replaced() {
    let folder = tempdir().unwrap();
    let lost = send(&[1, 4, 4, b'l', b'o', b's', b't', 0]);
    let body = format!(r#"if mkdir "$0.ran"; then {lost}; else {}; fi; sleep 60"#, send(ACCEPTED));
    let mut worker = scripted(folder.path(), 30, &body);
    assert_eq!(ask(&mut worker, 1), Err(Failure::Crash { error: "lost".into(), log: "".into() }));
    assert_eq!(ask(&mut worker, 1), Ok(Answer::Accepted));
}

#[test]
fn a_program_that_is_missing_or_is_no_worker_is_unavailable() {
    let folder = tempdir().unwrap();
    let other = doubles::script(folder.path(), "other", "echo Usage: other; sleep 60");
    for (program, why) in [(folder.path().join("absent"), "cannot start"), (other, "protocol")] {
        let mut worker = worker(&program, 60);
        assert!(worker.tool().unwrap_err().reason.contains(why));
        assert!(matches!(ask(&mut worker, 1), Err(Failure::Skipped(_))));
    }
}

#[test]
fn routes_that_give_wrong_answers_fail_the_self_test() {
    let one_wrong_word = [0, 3, 1, 2, 1, 12, 101, 0, 0, 0, 201, 0, 0, 0, 44, 1, 0, 0];
    let skipped = [1, 0, 1, b'?'];
    let routes: [(Check, &[u8], &str); 3] = [
        (Check::Dxc, ACCEPTED, "it accepted invalid code"),
        (Check::ExecMetal, &one_wrong_word, "left [101, 201, 300] in group 2, binding 1"),
        (Check::ExecDx12, &skipped, "`buffers` gave: skipped"),
    ];
    for (check, reply, why) in routes {
        let folder = tempdir().unwrap();
        let body = format!("{0}; {0}; cat >/dev/null", send(reply));
        let reason = self_test::run(check, &mut scripted(folder.path(), 30, &body)).unwrap_err();
        assert!(reason.contains(why), "{reason}");
    }
}
