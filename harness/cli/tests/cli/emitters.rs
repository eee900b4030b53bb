//! Other builds of naga as emitters. The first run builds them, and needs the network.

use std::process::Command;

use serde_json::Value;

use crate::program::{DIVISION, Ended, Scratch, checkout};

/// Keeps the built workers with this project's other builds, and out of the user's cache.
fn run(scratch: &Scratch, line: &str) -> Ended {
    scratch.write("division.wgsl", DIVISION);
    Ended::of(scratch.command(line, &[]).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")))
}

fn edit(scratch: &Scratch, file: &str, from: &str, to: &str) {
    let name = format!("wgpu/naga/src/{file}");
    let source = std::fs::read_to_string(scratch.path(&name)).unwrap();
    assert!(source.contains(from), "{file} has no `{from}`");
    scratch.write(&name, source.replace(from, to));
}

fn passed(summary: &Value, check: &str) -> u64 {
    summary["checks"][check]["passed"].as_u64().unwrap()
}

#[test]
fn an_old_release_shows_its_bug_and_skips_what_it_lacks() {
    let scratch = Scratch::new();
    let summary = run(&scratch, "check division.wgsl --baseline naga@24.0.0 --checks diff,exec-vulkan --reduce-time 0s --format json").json(0);
    let finding = &summary["findings"][0];
    assert_eq!([&finding["kind"], &finding["blame"]], ["mismatch", "baseline"], "{summary}");
    assert!(finding["replay"].as_str().unwrap().contains("naga@24.0.0"));

    scratch.write("half.wgsl", "enable f16; @compute @workgroup_size(1) fn main() { var x = 1h; }");
    let summary =
        run(&scratch, "check half.wgsl --baseline naga@24.0.0 --checks emit --format json").json(2);
    assert_eq!(
        summary["checks"]["emit"]["skip_reasons"]["naga@24.0.0 does not accept the module"],
        4
    );
}

/// The kind, target and blame of each finding.
fn findings(summary: &Value) -> Vec<[&str; 3]> {
    let all = summary["findings"].as_array().unwrap().iter();
    all.map(|it| ["kind", "target", "blame"].map(|key| it[key].as_str().unwrap())).collect()
}

#[test]
fn an_old_release_reads_spirv_with_its_own_front_end() {
    let scratch = Scratch::new();
    let copy = |from: &str, to| scratch.write(to, std::fs::read(checkout(from)).unwrap());
    let check = |what: &str| {
        let line = format!("check {what} --baseline naga@24.0.0 --reduce-time 0s --format json");
        run(&scratch, &line).json(what.contains("--include-known").into())
    };
    copy("corpus/regressions/7358-loop-value-call-argument.spvasm", "call.spvasm");
    let summary = check("call.spvasm --checks emit");
    assert!(findings(&summary).contains(&["panic", "spv", "baseline"]), "{summary}");

    scratch.write(
        "call.wgsl",
        "// options: (spv: (version: (1, 4)))
        @group(0) @binding(0) var<storage, read_write> word: u32;
        fn put(value: u32) { word = value; }
        @compute @workgroup_size(1) fn main() { put(word + 1); }",
    );
    let summary = check("call.wgsl --checks roundtrip");
    assert_eq!(findings(&summary), [["panic", "spv-in", "baseline"]], "{summary}");

    // This release has another IR, so the module that it misreads comes back as WGSL.
    copy("reports/known/spv-in-loop-exit-from-switch/case.wgsl", "exit.wgsl");
    let summary = check("exit.wgsl --checks roundtrip --candidate naga@24.0.0 --include-known");
    assert_eq!(findings(&summary), [["mismatch", "spv-in", "both"]], "{summary}");
}

#[test]
fn the_time_limit_holds_for_a_worker() {
    let line = "check division.wgsl --baseline naga@24.0.0 --checks emit --reduce-time 0s --time-limit 1ns";
    let ended = run(&Scratch::new(), line);
    assert!(ended.stdout.contains("did not finish within the time limit"), "{ended:?}");
}

#[test]
fn a_release_that_does_not_exist_gets_cargo_s_words() {
    let ended = run(&Scratch::new(), "check division.wgsl --candidate naga@99.0.0");
    assert!(
        ended.status == Some(2) && ended.stderr.contains("failed to select a version"),
        "{ended:?}"
    );
}

#[test]
fn a_checkout_is_judged_against_its_head_and_bisected() {
    let scratch = Scratch::new();
    let unpacked = Ended::of(
        Command::new(checkout("scripts/edit-patches")).arg("unpack").arg(scratch.path("wgpu")),
    );
    assert_eq!(unpacked.status, Some(0), "{unpacked:?}");
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.current_dir(scratch.path("wgpu"))
            .args("-c user.name=test -c user.email=test@example.com".split(' '));
        assert!(git.args(line.split(' ')).status().unwrap().success(), "git {line}");
    };
    // Drops the planted faults, which leaves the series.
    git("reset --quiet --hard HEAD~1");

    let line = "fuzz --candidate wgpu --baseline single-pass --seed 1 --cases 100 --checks emit,diff --format json";
    assert_eq!(run(&scratch, line).json(0)["changes"], Value::Array(Vec::new()));

    // A variant that comes first moves the number of every other, and has no value to match.
    let derives = "#[derive(Clone, Copy, Debug, Hash, Eq, Ord, PartialEq, PartialOrd, Serialize, Deserialize)]";
    edit(
        &scratch,
        "ir/mod.rs",
        "pub enum UnaryOperator {",
        "pub enum UnaryOperator { Added(Never),",
    );
    edit(
        &scratch,
        "ir/mod.rs",
        "pub use block::Block;",
        &format!("pub use block::Block; {derives} pub enum Never {{}}"),
    );
    edit(
        &scratch,
        "front/wgsl/error.rs",
        "let operator = match op {",
        "let operator = match { *op } {",
    );
    edit(&scratch, "back/msl/writer.rs", "Mf::Floor => \"floor\"", "Mf::Floor => \"trunc\"");
    edit(&scratch, "front/spv/next_block.rs", "Glo::Floor => Mf::Floor", "Glo::Floor => Mf::Ceil");
    let lowering = "front/wgsl/lower/mod.rs";
    edit(
        &scratch,
        lowering,
        "Decrement(_) => ir::BinaryOperator::Subtract",
        "Decrement(_) => ir::BinaryOperator::Add",
    );
    edit(&scratch, "proc/constant_evaluator.rs", "e - e.floor()", "e.floor()");
    let ended =
        run(&scratch, "fuzz --candidate wgpu --seed 1 --cases 60 --checks diff --format json");
    assert!(
        ended.stderr.contains("baseline:  file://")
            && ended.stderr.contains("with uncommitted edits"),
        "{}",
        ended.stderr
    );
    let summary = ended.json(0);
    let changes = summary["changes"].as_array().unwrap();
    assert_eq!([&changes[0]["target"], &changes[0]["what"]], ["msl", "`floor` became `trunc`"]);
    assert_eq!(changes[0]["verified"], false);
    // No round trip has run, and no error has been worded.
    let lines = &summary["changed_lines"];
    let unreached = lines["unreached"]["places"].as_array().unwrap().iter();
    let files = Vec::from_iter(unreached.filter_map(|it| it.as_str()?.split(':').next()));
    let edited =
        ["src/front/spv/next_block.rs", "src/front/wgsl/error.rs", "src/back/msl/writer.rs"];
    assert_eq!(edited.map(|file| files.contains(&file)), [true, true, false], "{lines}");
    assert_eq!([&lines["changed"], &lines["unmeasured"]["lines"]], [6, 1]);
    assert!(
        changes.iter().all(|change| change["target"] == "msl") && passed(&summary, "diff") >= 135,
        "{summary}"
    );

    scratch.write(
        "round.wgsl",
        "// input: 1.5
        @group(0) @binding(0) var<storage, read_write> x: f32;
        @compute @workgroup_size(1) fn main() { x = floor(x); }",
    );
    let line =
        "check round.wgsl --candidate wgpu --checks roundtrip --reduce-time 0s --format json";
    let summary = run(&scratch, line).json(1);
    assert_eq!(findings(&summary), [["mismatch", "spv-in", "candidate"]], "{summary}");

    for (check, cases) in [("spelling", 60), ("folding", 160)] {
        let line = "fuzz --candidate wgpu --seed 1 --reduce-time 0s --format json";
        let summary = run(&scratch, &format!("{line} --checks {check} --cases {cases}")).json(1);
        assert_eq!(findings(&summary)[0], ["mismatch", "wgsl-in", "candidate"], "{summary}");
    }

    // Aimed at the evaluator, the time goes to the checks that run it.
    let line = "fuzz --candidate wgpu --seed 1 --time 10m --aim src/proc --checks diff,folding,roundtrip --reduce-time 0s --jobs 1 --format json";
    let mut fuzz = scratch.command(line, &[]);
    fuzz.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let (found, ended) = Ended::upon_finding(&mut fuzz, "mismatch-wgsl-in-candidate");
    assert!(found.contains("fract") && ended.json(1)["steered"] != 0, "{found}");

    edit(&scratch, "back/glsl/mod.rs", "    Caps::IMMEDIATES\n", "    Caps::empty()\n");
    edit(
        &scratch,
        "front/wgsl/parse/number.rs",
        "let mut s = &s[2..];",
        "let mut s = &s[2..]; while !s.is_empty() {}",
    );
    scratch.write(
        "immediate.wgsl",
        "var<immediate> a: u32; @compute @workgroup_size(1) fn main() { var x = a; }",
    );
    scratch.write("hexadecimal.wgsl", "// spelling: 1\n@compute @workgroup_size(1) fn main() {}");
    let line = "--candidate wgpu --reduce-time 0s --time-limit 10s --format json";
    let summary = run(&scratch, &format!("check immediate.wgsl --checks emit {line}")).json(1);
    assert_eq!(findings(&summary), [["emit-error", "glsl", "candidate"]], "{summary}");
    let summary =
        run(&scratch, &format!("check hexadecimal.wgsl --checks validity {line}")).json(1);
    assert!(findings(&summary).contains(&["timeout", "wgsl-in", "candidate"]), "{summary}");

    edit(&scratch, "back/msl/writer.rs", "Mf::Floor => \"trunc\"", "Mf::Floor => todo!()");
    git("commit --quiet --all --message Unfinished");
    scratch.write(
        "floor.wgsl",
        "@compute @workgroup_size(1) fn main() { var x = 1.5; x = floor(x); }",
    );
    let ended = run(&scratch, "bisect floor.wgsl --checks emit --checkout wgpu --from HEAD~1");
    assert!(
        ended.stdout.contains("(panic in msl) came after")
            && ended.stdout.ends_with(" Unfinished\n"),
        "{ended:?}"
    );

    edit(&scratch, "back/msl/writer.rs", "todo!()", "nonsense");
    let ended = run(&scratch, "check floor.wgsl --candidate wgpu --baseline legacy");
    assert!(
        ended.status == Some(2) && ended.stderr.contains("cannot find value `nonsense`"),
        "{ended:?}"
    );
}
