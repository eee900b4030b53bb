//! `fuzz`, `gen` and `check` on the corpus, from the outside.

use serde_json::Value;

use crate::program::{DIVISION, Ended, PATIENT, Scratch, checkout};

fn count(summary: &Value, check: &str, status: &str) -> u64 {
    summary["checks"][check][status].as_u64().unwrap()
}

#[test]
fn generated_cases_emit_and_ask_for_every_kind_of_helper() {
    let summary = Scratch::new()
        .run(&format!(
            "fuzz --seed 1 --cases 3000 --checks emit,diff --stats --format json {PATIENT}"
        ))
        .json(0);
    assert_eq!(summary["errors"], Value::Array(Vec::new()));
    let helpers = summary["helpers"].as_object().unwrap();
    let seen = |target: &str| {
        helpers.iter().filter(|&(kind, cases)| kind.starts_with(target) && *cases != 0).count()
    };
    assert_eq!([seen("spv:"), seen("hlsl:"), seen("msl:")], [3, 14, 10], "{helpers:#?}");
    for target in ["spv", "hlsl", "msl"] {
        assert!(
            summary["checks"]["emit"]["targets"][target]["passed"].as_u64().unwrap() >= 2700,
            "{target}"
        );
    }
    assert!(summary["features"]["statement:Loop"].as_u64().unwrap() > 0);
}

#[test]
fn one_seed_gives_the_same_run_whatever_the_jobs_or_shards() {
    let fuzz = |more: &str| {
        let line = "fuzz --seed 2 --cases 120 --checks emit,diff,roundtrip --format json";
        Scratch::new().run(&format!("{line} {PATIENT} {more}")).json(0)
    };
    let (whole, parallel) = (fuzz("--jobs 1"), fuzz("--jobs 3"));
    for part in ["cases", "checks", "helpers", "interpreter"] {
        assert_eq!(whole[part], parallel[part]);
    }
    for parts in [
        [fuzz("--shard 1/2"), fuzz("--shard 2/2")],
        [fuzz("--start 0 --shard 0/2"), fuzz("--start 1 --shard 1/2")],
    ] {
        for (kind, cases) in whole["helpers"].as_object().unwrap() {
            assert_eq!(
                parts.iter().map(|part| part["helpers"][kind].as_u64().unwrap()).sum::<u64>(),
                cases.as_u64().unwrap()
            );
        }
    }
}

#[test]
fn a_campaign_with_every_check_finds_nothing_new() {
    let line = format!("fuzz --seed 3 --cases 30 --every-check --format json {PATIENT}");
    let summary = Scratch::new().run(&line).json(0);
    if cfg!(target_os = "linux") {
        for check in [
            "dxc",
            "exec-vulkan",
            "exec-hlsl-on-vulkan",
            "exec-msl-on-cpu",
            "glslang",
            "reference",
            "roundtrip",
        ] {
            assert!(count(&summary, check, "passed") >= 8, "{check}: {}", summary["checks"][check]);
        }
    }
}

#[test]
fn the_corpus_has_no_new_finding_and_ends_with_a_matrix() {
    let line = format!("check --format json {PATIENT}");
    let summary = Ended::of(&mut Scratch::new().command(&line, &[&checkout("corpus")])).json(0);
    let matrix = summary["matrix"].as_object().unwrap();
    assert!(matrix.len() >= 10, "{matrix:#?}");
    for (feature, row) in matrix {
        let columns = row.as_object().unwrap();
        assert!(columns.values().all(|cell| cell["failed"] == 0), "{feature}: {row}");
        assert!(
            columns.contains_key("interpreter")
                && (columns.len() == 5 || !cfg!(target_os = "linux")),
            "{feature}: {row}"
        );
    }
}

#[test]
fn without_an_adapter_execution_is_skipped_loudly_and_expectations_are_still_checked() {
    let scratch = Scratch::new();
    scratch.write("case.wgsl", DIVISION);
    let without_drivers = |more: &str| {
        let mut command =
            scratch.command(&format!("check case.wgsl --checks exec-vulkan,reference {more}"), &[]);
        Ended::of(
            command
                .env("VK_DRIVER_FILES", scratch.path("none.json"))
                .env("VK_ICD_FILENAMES", scratch.path("none.json")),
        )
    };
    let summary = without_drivers("--format json").json(0);
    assert_eq!(
        [count(&summary, "exec-vulkan", "passed"), count(&summary, "exec-vulkan", "skipped")],
        [0, 1]
    );
    assert_eq!(count(&summary, "reference", "passed"), 1);
    assert!(without_drivers("").stdout.contains("NOT RUN"));
    let required = without_drivers("--require exec-vulkan");
    assert!(
        required.status == Some(2) && required.stderr.contains("exec-vulkan is required"),
        "{required:?}"
    );
}

#[test]
fn a_shader_that_never_ends_is_not_dispatched() {
    let scratch = Scratch::new();
    let endless = "@group(0) @binding(0) var<storage, read_write> n: u32; @compute @workgroup_size(1) fn main() { loop { n++; } }";
    scratch.write("endless.wgsl", endless);
    let summary = scratch.run("check endless.wgsl --checks exec-vulkan --format json").json(2);
    assert_eq!(
        summary["checks"]["exec-vulkan"]["skip_reasons"]["the case does not end on the interpreter's fuel"],
        1,
        "{summary}"
    );
}

#[test]
fn a_known_finding_fails_the_run_only_when_included() {
    let scratch = Scratch::new();
    let case = checkout("reports/known/7696-workgroup-array-stride/case.wgsl");
    let check = |more: &str| {
        Ended::of(
            &mut scratch
                .command(&format!("check --checks spirv-val --format json {more}"), &[&case]),
        )
    };
    assert_eq!(check("").json(0)["findings"][0]["known"], true);
    assert!(!scratch.path("reports").exists());
    let report =
        check("--include-known").json(1)["findings"][0]["report"].as_str().unwrap().to_owned();
    assert_eq!(scratch.run(&format!("replay {report}")).status, Some(1));
}

#[test]
fn a_generated_case_reads_back_as_wgsl_and_as_ir() {
    let scratch = Scratch::new();
    for seed in 0..5 {
        scratch.write(
            &format!("cases/{seed}.wgsl"),
            scratch.run(&format!("gen --seed {seed}")).stdout,
        );
        assert_eq!(scratch.run(&format!("gen --seed {seed} -o cases/{seed}.case")).status, Some(0));
    }
    let summary = scratch.run("check cases --checks emit,diff --format json").json(0);
    assert!(summary["cases"] == 10 && count(&summary, "diff", "passed") >= 20, "{summary}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_campaign_sums_up_and_says_how_to_resume() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let scratch = Scratch::new();
    let mut command = scratch.command("fuzz --seed 4 --checks emit --jobs 2 --format json", &[]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    let mut said = String::new();
    stderr.read_line(&mut said).unwrap();
    assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    stderr.read_to_string(&mut said).unwrap();
    let ended = Ended::from(child.wait_with_output().unwrap());
    let summary = ended.json(if ended.stdout.contains("\"cases\": 0,") { 2 } else { 0 });
    assert_eq!(summary["next"], summary["cases"]);
    assert!(said.contains(&format!("--seed 4 --start {}", summary["next"])), "{said}");
}

#[test]
fn a_run_that_judged_nothing_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("draw.wgsl", "@fragment fn main() {}");
    let open = "@group(0) @binding(0) var<storage, read_write> x: array<f32, 4>;
        @compute @workgroup_size(1) fn main() { x[0] = sqrt(-1.0 - abs(x[1])); }";
    scratch.write("open.wgsl", open);
    scratch.write("damaged/bug/report.json", "{");
    for (line, complaint) in [
        ("fuzz --cases 0 --checks emit", "no check judged anything in 0 cases"),
        ("check draw.wgsl --checks emit --require reference", "reference is required"),
        ("check open.wgsl --checks exec-vulkan,reference", "no word of the result is specified"),
        ("triage --reports absent", "no folder absent"),
        ("triage --reports damaged", "no report that can be read"),
        ("triage damaged", "no report that can be read"),
    ] {
        let ended = scratch.run(line);
        let said = format!("{}{}", ended.stdout, ended.stderr);
        assert!(ended.status == Some(2) && said.contains(complaint), "{line}: {ended:?}");
    }
}

#[test]
fn a_required_check_does_not_wait_for_its_sample() {
    let line = "fuzz --seed 1 --cases 4 --checks emit,diff --require exec-vulkan --format json";
    assert!(count(&Scratch::new().run(line).json(0), "exec-vulkan", "passed") > 0);
}

#[test]
fn the_verdict_comes_first_and_last_and_known_findings_take_one_line() {
    let case = checkout("reports/known/7696-workgroup-array-stride/case.wgsl");
    let check = |line| Ended::of(&mut Scratch::new().command(line, &[&case])).stdout;
    let text = check("check --checks spirv-val");
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "PASSED: single-pass does nothing worse than legacy in 1 case.");
    let closing = lines[lines.len() - 1];
    assert!(closing.starts_with(lines[0]) && closing.contains("SPIR-V front end"), "{text}");
    let row = lines.iter().find(|line| line.starts_with("spirv-val  ")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace()), ["spirv-val", "0", "1", "0", "0"]);
    assert!(text.contains("1 known finding, 1 hit") && !text.contains("7696"), "{text}");
    assert!(check("check --checks spirv-val --list-known").contains("known 7696-workgroup"));
}

#[test]
fn known_bugs_behind_a_panic_of_the_baseline_do_not_fail_a_case_without_fences() {
    let line = "fuzz --seed 20261229 --start 1498 --cases 1499 --reduce-time 0s --format json";
    let summary = Scratch::new().run(line).json(0);
    let findings = summary["findings"].as_array().unwrap();
    assert!(
        findings.iter().any(|it| it["kind"] == "panic" && it["blame"] == "baseline"),
        "{summary}"
    );
}
