//! The scripts that the workflows call: from two shards to the merged page, and on a change to wgpu.

use std::process::Command;

use crate::doubles;
use crate::program::{DIVISION, Ended, PROGRAM, Scratch, checkout};

fn script(scratch: &Scratch, name: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(checkout(name));
    command.args(arguments).current_dir(scratch.path("")).env("NAGA_PARITY_PROGRAM", PROGRAM);
    command
}

#[test]
fn a_night_fails_only_on_a_new_finding_or_a_broken_shard() {
    let scratch = Scratch::new();
    scratch.write("sound/case.wgsl", DIVISION);
    scratch.write("wrong/case.wgsl", DIVISION.replace("expect: 13", "expect: 14"));
    for (folder, shard, corpus) in [("one", "1/2", "sound"), ("two", "2/2", "wrong")] {
        let mut night = script(&scratch, "ci/night", &[folder]);
        night.envs([("SHARD", shard), ("SEED", "3"), ("FUZZ_TIME", "15s"), ("RUNNER", "a test")]);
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

#[test]
fn a_change_fails_only_on_what_it_alone_breaks() {
    let scratch = Scratch::new();
    let wrong = DIVISION.replace("expect: 13", "expect: 14");
    scratch.write("corpus/case.wgsl", wrong);
    let judge = |folder, candidate: &str, baseline| {
        let mut change = script(&scratch, "ci/change", &[folder, candidate]);
        let variables = [("BASELINE", baseline), ("CORPUS", "corpus"), ("FUZZ_TIME", "10s")];
        Ended::of(change.envs(variables))
    };
    let summary =
        |folder| std::fs::read_to_string(scratch.path(folder).join("summary.md")).unwrap();

    let ended = judge("shared", "single-pass", "legacy");
    assert_eq!(ended.status, Some(0), "{ended:?}");
    assert!(
        summary("shared").contains("alone has: 0") && summary("shared").contains("expected 14")
    );

    let describe = r#"echo '{"reads": "ir", "writes": ["msl"]}' >"$2/output""#;
    doubles::script(&scratch.path(""), "dies", &format!("[ $1 = describe ] && {describe}"));
    scratch.write("corpus/case.wgsl", "@compute @workgroup_size(1) fn main() {}");
    let ended = judge("own", "command:./dies", "legacy");
    assert_eq!(ended.status, Some(1), "{ended:?}");
    assert!(summary("own").contains("FAILED: command:./dies does worse than legacy"));

    let ended = judge("text", "single-pass", "$(touch ran)");
    assert!(ended.status == Some(2) && !scratch.path("ran").exists(), "{ended:?}");
}

#[test]
fn the_series_applies_to_the_release_and_not_twice() {
    let scratch = Scratch::new();
    let run = |name, arguments: &[&str]| Ended::of(&mut script(&scratch, name, arguments));
    assert_eq!(run("scripts/edit-patches", &["unpack", "wgpu"]).status, Some(0));
    let applies = |folder| run("ci/series-applies", &[folder]).status;
    assert_eq!(["wgpu", "wgpu/naga", "."].map(applies), [Some(1), Some(1), Some(2)]);

    let mut git = Command::new("git");
    git.args(["checkout", "--quiet", ":/^naga-31"]).current_dir(scratch.path("wgpu"));
    assert!(git.status().unwrap().success());
    assert_eq!(applies("wgpu"), Some(0));
}
