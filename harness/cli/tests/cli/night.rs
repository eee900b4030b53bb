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
    // naga's GLSL does not guard a division by zero.
    let sound = DIVISION.replace("input: 13 0", "input: 13 1");
    scratch.write("sound/case.wgsl", &sound);
    scratch.write("wrong/case.wgsl", sound.replace("expect: 13", "expect: 14"));
    for (folder, shard, corpus) in [("one", "1/2", "sound"), ("two", "2/2", "wrong")] {
        let mut night = script(&scratch, "ci/night", &[folder]);
        night.envs([("SHARD", shard), ("SEED", "3"), ("FUZZ_CASES", "80"), ("RUNNER", "a test")]);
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
    assert_eq!(morning(&["none", "lost"]), Some(2));
    assert!(read("none/summary.md").contains("BROKEN: lost"));
}

/// Runs a script with a double of `tool` first on its `PATH`.
fn with_double(scratch: &Scratch, tool: &str, body: &str, command: &mut Command) -> Ended {
    let folder = scratch.path("doubles");
    std::fs::create_dir_all(&folder).unwrap();
    doubles::script(&folder, tool, body);
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    Ended::of(command.env("PATH", path))
}

#[test]
fn a_flaky_finding_fails_the_morning_only_if_the_candidate_alone_was_wrong() {
    let scratch = Scratch::new();
    scratch.write("oom-1", "");
    scratch.write("shard/finished", "");
    assert_eq!(scratch.run("triage oom-1 --checks emit --reports shard/reports").status, Some(1));
    let morning = |to| Ended::of(&mut script(&scratch, "ci/morning", &[to, "shard"]));
    let ended = morning("chance");
    assert!(ended.status == Some(0) && ended.stdout.contains("flaky"), "{ended:?}");

    let folders = std::fs::read_dir(scratch.path("shard/reports")).unwrap();
    let mut files = folders.map(|folder| folder.unwrap().path().join("report.json"));
    let file = files.find(|file| file.exists()).unwrap();
    let mut record: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    record["finding"]["blame"] = "candidate".into();
    for (kind, status) in [("timeout", 0), ("mismatch", 1)] {
        record["finding"]["kind"] = kind.into();
        std::fs::write(&file, record.to_string()).unwrap();
        assert_eq!(morning(kind).status, Some(status), "{kind}");
    }
}

#[test]
fn the_morning_takes_the_last_night_that_is_our_own_and_not_stale() {
    let scratch = Scratch::new();
    let fetch = |runs: &str| {
        let gh = format!(
            r#"[ $2 = download ] && exec echo "$*"
            jq -n '[{runs}] | map({{databaseId: .[0], event: .[1], createdAt: (now - .[2] * 3600 | todate)}})'"#
        );
        with_double(&scratch, "gh", &gh, &mut script(&scratch, "ci/fetch-night", &["to"]))
    };
    let ended = fetch(r#"[3, "pull_request", 1], [2, "schedule", 8], [1, "schedule", 32]"#);
    assert_eq!(ended.stdout, "run download 2 --pattern night-* --dir to\n", "{ended:?}");
    let ended = fetch(r#"[1, "schedule", 32]"#);
    assert!(ended.status == Some(2) && ended.stdout.is_empty(), "{ended:?}");
}

#[test]
fn a_released_program_is_used_only_if_it_is_there_and_runs() {
    let scratch = Scratch::new();
    let round_trip = |tag: &str, body| {
        let program = doubles::script(&scratch.path(""), "built", body);
        let mut pack = script(&scratch, "ci/pack-program", &[tag]);
        let packed = Ended::of(pack.env("NAGA_PARITY_PROGRAM", program)).status == Some(0);
        let (url, to) = (format!("file://{}", scratch.path(tag).display()), format!("{tag}-here"));
        let fetched = Ended::of(&mut script(&scratch, "ci/fetch-program", &[&url, &to]));
        assert_eq!(fetched.status, Some(0), "{fetched:?}");
        (packed, fetched.stdout)
    };
    assert_eq!(round_trip("v1", "true"), (true, "v1-here/naga-parity\n".into()));
    assert!(scratch.path("v1-here/LICENSE-MIT").exists());
    assert_eq!(round_trip("v2", "[ $1 = doctor ]"), (true, String::new()));
    assert_eq!(round_trip("v3", "false"), (false, String::new()));
}

/// The double stops on an unset variable, as the `cargo` of OSS-Fuzz does.
#[test]
fn clusterfuzzlite_builds_the_worker_without_a_sanitizer() {
    let scratch = Scratch::new();
    let cargo = r#"set -u; [ $1 = fuzz ] && exec echo parsers
        mkdir -p target/release && echo "$SANITIZER${RUSTFLAGS:-}" >target/release/naga-parity"#;
    let mut build = script(&scratch, ".clusterfuzzlite/build.sh", &[]);
    build.envs([("OUT", "out"), ("SANITIZER", "address"), ("RUSTFLAGS", "-Zsanitizer=address")]);
    let ended = with_double(&scratch, "cargo", cargo, build.env_remove("CARGO_TARGET_DIR"));
    assert_eq!(ended.status, Some(0), "{ended:?}");
    assert_eq!(std::fs::read_to_string(scratch.path("out/naga-parity")).unwrap(), "none\n");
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
        summary("shared").starts_with("## PASSED") && summary("shared").contains("expected 14")
    );

    let describe = r#"echo '{"reads": "ir", "writes": ["msl"]}' >"$2/output""#;
    doubles::script(&scratch.path(""), "dies", &format!("[ $1 = describe ] && {describe}"));
    scratch.write("corpus/case.wgsl", "@compute @workgroup_size(1) fn main() {}");
    let ended = judge("own", "command:./dies", "legacy");
    assert_eq!(ended.status, Some(1), "{ended:?}");
    assert!(summary("own").starts_with("## FAILED: this change alone has"));
    assert!(summary("own").contains("FAILED: command:./dies does worse than legacy"));

    let ended = judge("text", "single-pass", "$(touch ran)");
    assert!(ended.status == Some(2) && !scratch.path("ran").exists(), "{ended:?}");
    assert!(summary("text").starts_with("## INCOMPLETE"));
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
