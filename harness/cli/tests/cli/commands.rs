//! Commands as emitters. Those that write DXIL need the real DXC: run scripts/install-dxc.

use std::fs;

use serde_json::{Value, json};

use crate::doubles;
use crate::program::{DIVISION, Ended, PROGRAM, Scratch, checkout};

const LEGACY: &str = r#""$NAGA_PARITY_PROGRAM" emit "$3/module.wgsl" --emitter legacy \
    --target "$1" --entry-point "$2" -o "$3/output""#;

/// A folder with `division.wgsl`, and with a command `./emitter` that runs `body` for each output.
fn with_command(reads: &str, writes: &[&str], body: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("division.wgsl", DIVISION);
    scratch.write("description", json!({ "reads": reads, "writes": writes }).to_string());
    let script = format!("[ \"$1\" != describe ] || exec cp description \"$2/output\"\n{body}");
    doubles::script(&scratch.path(""), "emitter", &script);
    scratch
}

fn check_with(scratch: &Scratch, command: &str, options: &str) -> Ended {
    let line = format!("check division.wgsl --reduce-time 0s --format json {options}");
    let mut check = scratch.command(&line, &["--candidate", &format!("command:{command}")]);
    Ended::of(check.env("NAGA_PARITY_PROGRAM", PROGRAM))
}

fn check(scratch: &Scratch, options: &str) -> Ended {
    check_with(scratch, "./emitter", options)
}

/// The check, kind and message of the only finding, which must be the command's.
#[track_caller]
fn only_finding(summary: &Value) -> String {
    let [finding] = summary["findings"].as_array().unwrap().as_slice() else { panic!("{summary}") };
    assert_eq!(finding["blame"], "candidate", "{summary}");
    ["check", "kind", "message"].map(|key| finding[key].as_str().unwrap()).join(" ")
}

/// What naga and DXC make of `source`.
fn dxil_of(scratch: &Scratch, source: &str) -> Vec<u8> {
    scratch.write("source.wgsl", source);
    let ended = scratch.run("emit source.wgsl --entry-point main --target dxil -o made.dxil");
    assert_eq!(ended.status, Some(0), "{ended:?}");
    fs::read(scratch.path("made.dxil")).unwrap()
}

#[test]
fn naga_through_dxc_is_valid_and_equals_the_route_through_hlsl() {
    let scratch = with_command("wgsl", &[], "");
    let command = format!("'{}'", checkout("scripts/naga-through-dxc"));
    let checks =
        &check_with(&scratch, &command, "--fail-on-diff --checks emit,diff,dxc").json(0)["checks"];
    for name in ["emit", "diff", "dxc"] {
        assert_eq!(checks[name]["passed"], 1, "{checks}");
    }
    assert_eq!(checks["emit"]["skip_reasons"]["the command does not write this target"], 3);
}

#[test]
fn a_change_in_valid_dxil_shows_against_the_route_through_hlsl() {
    let scratch = with_command("wgsl", &["dxil"], r#"cp made.dxil "$3/output""#);
    dxil_of(&scratch, &DIVISION.replace("u32(src[4]) / ", "u32(src[4]) % "));
    let summary = check(&scratch, "--checks diff,dxc,exec-hlsl-on-vulkan").json(0);
    assert_eq!(summary["changes"][0]["what"], "`udiv` became `urem`", "{summary}");
    assert_eq!(summary["checks"]["dxc"]["passed"], 1);
    assert_eq!(summary["checks"]["exec-hlsl-on-vulkan"]["passed"], 0);
    let finding = only_finding(&check(&scratch, "--checks diff --fail-on-diff").json(1));
    assert!(finding.starts_with("diff text-diff") && finding.contains("urem"), "{finding}");
}

#[test]
fn the_validator_refuses_corrupt_dxil_even_if_its_listing_is_right() {
    let scratch = with_command("wgsl", &["dxil"], r#"cp corrupt.dxil "$3/output""#);
    let sound = dxil_of(&scratch, DIVISION);
    // The part after this name and its size holds flags, and the first stands for doubles.
    let mut wrong_flags = sound.clone();
    wrong_flags[sound.windows(4).position(|name| name == b"SFI0").unwrap() + 8] ^= 1;
    let table = [
        (&wrong_flags[..], "Feature Info"),
        (&sound[..sound.len() / 2], "the size"),
        (b"", "no DXIL container"),
    ];
    for (corrupt, words) in table {
        scratch.write("corrupt.dxil", corrupt);
        let finding = only_finding(&check(&scratch, "--checks diff,dxc").json(1));
        assert!(finding.starts_with("dxc invalid") && finding.contains(words), "{finding}");
    }
}

#[test]
fn text_with_the_line_ends_of_windows_and_spirv_equal_what_naga_wrote() {
    let body = format!(
        r#"{LEGACY}
        [ "$1" != msl ] || echo main_ >"$3/entry-point"
        [ "$1" != spv ] || exit 0
        {{ printf '\357\273\277'; awk '{{ printf "%s\r\n", $0 }}' "$3/output"; }} >"$3/saved"
        mv "$3/saved" "$3/output""#
    );
    let scratch = with_command("wgsl", &["spv", "hlsl", "msl", "glsl"], &body);
    let summary = check(&scratch, "--checks diff --fail-on-diff").json(0);
    assert_eq!(summary["checks"]["diff"]["passed"], 4, "{summary}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_wrong_result_is_the_command_s() {
    let body = format!("sed -i 's/] % /] * /' \"$3/module.wgsl\"\n{LEGACY}");
    let summary = check(&with_command("wgsl", &["spv"], &body), "--checks exec-vulkan").json(1);
    let finding = only_finding(&summary);
    assert!(finding.starts_with("exec-vulkan mismatch out[1]: expected 1"), "{finding}");
}

#[test]
fn a_command_gets_the_module_its_bindings_and_its_own_words_as_they_are() {
    let body = r#"[ "$4" != describe ] || exec cp description "$5/output"
        printf '%s|' "$1" "$2" "$3" "$4" "$5" >words; cp "$6"/* .; echo not yet >&2; exit 77"#;
    let scratch = with_command("ir", &["dxil"], body);
    let summary = check_with(&scratch, "./emitter 'a b' $HOME ;ls", "--checks emit").json(2);
    assert_eq!(summary["checks"]["emit"]["skip_reasons"]["the command skips it: not yet"], 1);

    let read = |name| fs::read_to_string(scratch.path(name)).unwrap();
    assert_eq!(read("words"), "a b|$HOME|;ls|dxil|main|");
    assert!(read("module.ron").contains("op:Modulo"));
    let settings: Value = serde_json::from_str(&read("settings.json")).unwrap();
    assert_eq!(settings["stage"], "Compute");
    assert_eq!(settings["pipeline_options"]["entry_point"], json!(["Compute", "main"]));
    let out = &settings["options"]["bindings"][1];
    assert_eq!(out["resource_binding"], json!({ "group": 0, "binding": 1 }));
    assert_eq!([&out["bind_target"]["space"], &out["bind_target"]["register"]], [0, 0]);
}

#[test]
fn a_refusal_a_crash_and_a_flood_are_findings() {
    let table = [
        (r#"echo; echo "no loops in $3" >&2; exit 1"#, "emit-error no loops in FOLDER"),
        ("exit 0", "emit-error the command left no file `output`"),
        (r#"printf abc >"$3/output""#, "emit-error the command's SPIR-V ends inside a word"),
        ("echo oops >&2; kill -9 $$", "crash the command died (signal: 9 (SIGKILL)): oops"),
        ("exec yes", "crash emitter printed more than 16 MiB"),
        (r#"ln -s /dev/zero "$3/output""#, "crash the command wrote more than 16 MiB"),
    ];
    for (body, expected) in table {
        let summary = check(&with_command("wgsl", &["spv"], body), "--checks emit").json(1);
        assert_eq!(only_finding(&summary), format!("emit {expected}"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hang_is_a_finding_and_leaves_no_child() {
    let scratch = with_command("wgsl", &["spv"], "sleep 100 & echo $! >child; wait");
    let finding = only_finding(&check(&scratch, "--checks emit --time-limit 2s").json(1));
    assert_eq!(finding, "emit timeout the command did not end within the time limit");
    let child = fs::read_to_string(scratch.path("child")).unwrap();
    let state = fs::read_to_string(format!("/proc/{}/stat", child.trim())).unwrap_or_default();
    assert!(!state.contains("(sleep) S"), "{state}");
}

#[test]
fn a_command_that_has_hung_is_spared_the_rest_of_the_case() {
    let body = r#"[ "$1" != spv ] || exec sleep 100; echo >>others"#;
    let scratch = with_command("wgsl", &["spv", "hlsl", "msl"], body);
    let summary = check(&scratch, "--checks emit --time-limit 1s").json(1);
    assert_eq!(summary["checks"]["emit"]["skipped"], 3, "{summary}");
    assert!(!scratch.path("others").exists());
}

#[test]
fn a_command_that_cannot_describe_itself_is_a_usage_error() {
    let table = [
        ("./absent", "wgsl", &["spv"][..], "cannot run absent"),
        ("true", "wgsl", &["spv"], "left no file `output`"),
        ("./emitter", "glsl", &["spv"], "unknown variant `glsl`"),
        ("./emitter", "wgsl", &["hlsl", "dxil"], "not both hlsl and dxil"),
        ("./emitter", "wgsl", &[], "must list some languages"),
    ];
    for (command, reads, writes, words) in table {
        let ended = check_with(&with_command(reads, writes, ""), command, "");
        assert!(ended.status == Some(2) && ended.stderr.contains(words), "{ended:?}");
    }
}

#[test]
fn a_changed_output_reaches_the_slow_tools_as_a_variation() {
    let scratch =
        with_command("wgsl", &["hlsl"], &format!("{LEGACY} && echo 'wrong;' >> \"$3/output\""));
    let line = "fuzz --candidate command:./emitter --checks diff,dxc --seed 1 --time 5m --jobs 1 --reduce-time 0s --format json";
    let mut fuzz = scratch.command(line, &[]);
    let (found, ended) =
        Ended::upon_finding(fuzz.env("NAGA_PARITY_PROGRAM", PROGRAM), "invalid-hlsl-candidate");
    let summary = ended.json(1);
    assert!(found.contains("in a variation of --seed 1") && summary["steered"] != 0, "{found}");
}
