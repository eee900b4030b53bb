//! The scripts that the nightly workflow calls, from two shards to the merged page.

use std::process::Command;

use crate::program::{Ended, PROGRAM, Scratch, checkout};

fn script(scratch: &Scratch, name: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(checkout(name));
    command.args(arguments).current_dir(scratch.path("")).env("NAGA_PARITY_PROGRAM", PROGRAM);
    command
}

#[test]
fn a_night_fails_only_on_a_new_finding_or_a_broken_shard() {
    let scratch = Scratch::new();
    let sound = include_str!("planted/division.wgsl");
    scratch.write("sound/case.wgsl", sound);
    scratch.write("wrong/case.wgsl", sound.replace("expect: 13", "expect: 14"));
    for (folder, shard, corpus) in [("one", "1/2", "sound"), ("two", "2/2", "wrong")] {
        let mut night = script(&scratch, "ci/night", &[folder]);
        night.envs([("SHARD", shard), ("SEED", "3"), ("FUZZ_TIME", "1s"), ("RUNNER", "a test")]);
        let ended = Ended::of(night.env("CORPUS", scratch.path(corpus)));
        assert_eq!(ended.status, Some(0), "{ended:?}");
    }

    let morning =
        |arguments: &[&str]| Ended::of(&mut script(&scratch, "ci/morning", arguments)).status;
    let read = |name: &str| std::fs::read_to_string(scratch.path(name)).unwrap();
    assert_eq!(morning(&["quiet", "one"]), Some(0));
    assert_eq!(morning(&["both", "one", "two"]), Some(1));
    assert!(read("both/summary.md").contains("finished: Linux, shard 2/2, on a test"));
    assert!(read("both/triage.html").contains("expected 14, the interpreter gave 13"));
    assert_eq!(morning(&["short", "one", "lost"]), Some(2));
    assert!(read("short/summary.md").contains("BROKEN: lost"));
}

#[test]
fn a_night_without_its_tools_fails() {
    let scratch = Scratch::new();
    let ended = Ended::of(
        script(&scratch, "ci/night", &["one"]).env("NAGA_PARITY_DXC", scratch.path("absent")),
    );
    assert!(ended.status == Some(2) && ended.stderr.contains("dxc is required"), "{ended:?}");
    assert!(!scratch.path("one/finished").exists());
}
