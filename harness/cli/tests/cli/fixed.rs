//! The series of fixes, and the emitter `fixed`.

use std::collections::BTreeSet;
use std::io::Write;

use naga_parity_emitters::fixes;
use naga_parity_triage::KnownFindings;

use crate::findings::panicking;
use crate::program::{Ended, PATIENT, Scratch, checkout};

/// The harness cannot show these bugs, so only each patch's own test does.
const WITHOUT_A_FINDING: [&str; 10] = [
    "glsl-in-barrier-needs-subgroups",
    "glsl-in-push-constant-layout",
    "glsl-in-struct-outside-block",
    "glsl-unguarded-index",
    "spv-in-sample-mask-array",
    "glsl-in-array-declarator",
    "glsl-in-copy-between-layouts",
    "spv-binding-array-inner-length",
    "spv-in-pointer-after-loop",
    "spv-in-undef-in-function",
];

#[test]
fn each_patch_has_a_test_and_the_findings_that_it_fixes() {
    let shipped = KnownFindings::shipped();
    let named = shipped.iter().filter_map(|known| known.patch.as_deref());
    let named: BTreeSet<_> = named.chain(WITHOUT_A_FINDING).collect();
    assert_eq!(named, fixes().map(|(_, name, _)| name).collect());
    for (_, name, text) in fixes() {
        assert!(text.contains("+++ b/naga/tests/in/") || text.contains("#[test]"), "{name}");
    }
}

/// `known::each_still_reproduces` is the other half.
#[test]
fn each_reproducer_passes_with_the_series() {
    let shipped = KnownFindings::shipped();
    let patched = shipped.iter().filter(|it| it.patch.is_some());
    let patched: Vec<_> = patched.map(|it| &*it.name).collect();
    let ended = Ended::of(
        &mut Scratch::new().command("triage verify --candidate fixed --time 0s", &patched),
    );
    let (skipped, judged): (Vec<_>, Vec<_>) =
        ended.stdout.lines().partition(|it| it.starts_with("SKIPPED"));
    // The test harness would hide `eprintln!` of a test that passes.
    skipped.iter().for_each(|line| writeln!(std::io::stderr(), "fix {line}").unwrap());
    let unfixed: Vec<_> = judged.iter().filter(|line| !line.starts_with("passes")).collect();
    assert!(unfixed.is_empty(), "{unfixed:#?}");
    assert!(
        judged.len() >= if cfg!(target_os = "linux") { patched.len() - 5 } else { 1 },
        "{ended:?}"
    );
}

#[test]
fn what_the_series_cures_is_known_without_a_rule_or_a_reduction() {
    let scratch = Scratch::new();
    scratch.write("case.wgsl", panicking(3));
    let name = || {
        let summary =
            scratch.run("check case.wgsl --checks emit --reduce-time 0s --format json").json(0);
        summary["findings"][0]["signature"].as_str().unwrap().to_owned()
    };
    assert_eq!(name(), "10266-pointer-to-element-argument");
    scratch.forget("10266-pointer-to-element-argument");
    assert_eq!(name(), "some-patched-bug");
}

#[test]
fn the_series_is_told_what_it_fixes_and_to_undo_it_is_a_regression() {
    let scratch = Scratch::new();
    scratch.write("case.wgsl", panicking(3));
    let forward = scratch.run("check case.wgsl --checks emit --candidate fixed");
    assert!(
        forward.status == Some(0) && forward.stdout.contains("and fixes 10266-"),
        "{forward:?}"
    );
    let line = "check case.wgsl --checks emit --baseline fixed --candidate legacy --reduce-time 0s --format json";
    assert_eq!(scratch.run(line).json(1)["findings"][0]["relation"], "regression");
}

#[test]
fn a_patched_bug_of_the_baseline_is_known_where_the_series_stops_at_a_limit() {
    let scratch = Scratch::new();
    let shader = "// options: (fake_missing_bindings: true)
        enable wgpu_binding_array;
        struct S { m: u32 }
        @group(1) @binding(0) var<storage> g: binding_array<S>;
        @compute @workgroup_size(1) fn main() { let t = g[0].m; }";
    scratch.write("case.wgsl", shader);
    let summary = scratch.run("check case.wgsl --checks emit --candidate fixed --format json");
    assert_eq!(summary.json(0)["findings"][0]["signature"], "unsized-binding-array-check");
}

#[test]
fn a_fix_of_the_front_end_is_green() {
    let case = checkout("reports/known/4377-align-nested-struct/case.wgsl");
    let line = "check --checks diff,exec-vulkan,reference --candidate fixed";
    let ended = Ended::of(&mut Scratch::new().command(line, &[&case]));
    assert!(ended.status == Some(0) && ended.stdout.contains("fixes 4377-"), "{ended:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_multisampled_texture_with_layers_is_translated_and_not_dispatched() {
    let scratch = Scratch::new();
    let shader = "#version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) uniform texture2DMSArray image;
        layout(binding = 1) buffer Out { vec4 texel; };
        void main() { texel = texelFetch(image, ivec3(0), 0); }";
    scratch.write("case.comp", shader);
    let line = "check case.comp --baseline fixed --candidate fixed --format json";
    let summary = scratch.run(&format!("{line} --checks spirv-val,exec-vulkan,roundtrip")).json(0);
    let checks = &summary["checks"];
    assert_eq!([&checks["exec-vulkan"]["skipped"], &checks["roundtrip"]["passed"]], [1, 1]);
}

#[test]
fn with_fixed_on_both_sides_its_fences_and_detours_are_lifted() {
    let line = "fuzz --baseline fixed --candidate fixed --seed 1 --cases 400 --checks emit,spirv-val,roundtrip";
    let summary = Scratch::new().run(&format!("{line} --stats --format json {PATIENT}")).json(0);
    assert!(summary["features"]["builtin:SampleMask"].as_u64().unwrap() > 0);
    assert!(
        summary["checks"]["roundtrip"]["passed"].as_u64().unwrap() > 300,
        "{}",
        summary["checks"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_part_of_the_series_is_an_emitter() {
    let scratch = Scratch::new();
    scratch.write("case.wgsl", panicking(0));
    let line = "check case.wgsl --checks emit --baseline fixed@299 --candidate fixed --format json";
    let ended =
        Ended::of(scratch.command(line, &[]).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")));
    assert_eq!(ended.json(0)["findings"][0]["relation"], "fix");
}

#[cfg(unix)]
#[test]
fn the_fixes_apply_after_the_single_pass_series() {
    let (scratch, mut unpack) =
        (Scratch::new(), std::process::Command::new(checkout("scripts/edit-patches")));
    let ended = Ended::of(unpack.arg("unpack-both").arg(scratch.path("wgpu")));
    assert!(ended.status == Some(0) && ended.stdout.lines().count() > 100, "{ended:?}");
}

#[test]
fn the_interpreter_takes_the_exponent_of_frexp_as_the_module_declares_it() {
    let line = "check --baseline fixed --candidate fixed --checks reference --format json";
    let table = checkout("corpus/conformance/tables/float-rounding-f16.wgsl");
    let summary = Ended::of(&mut Scratch::new().command(line, &[&table])).json(0);
    assert!(summary["checks"]["reference"]["passed"].as_u64() > Some(0), "{summary}");
}

#[test]
fn a_bug_behind_a_detour_does_not_keep_another_from_counting_as_cured() {
    let scratch = Scratch::new();
    let shader = "// spelling: 3083027574\nstruct S { m: array<u32, 1> }\n\
        fn f() -> S { return S(); }\n@compute @workgroup_size(1) fn main() { let s = f(); }\n";
    scratch.write("case.wgsl", shader);
    let names = |sides: &str| {
        let line = format!("check case.wgsl --checks glsl-spelling --format json {sides}");
        let summary = scratch.run(&line).json(0);
        Vec::from_iter(
            summary["findings"].as_array().unwrap().iter().map(|it| it["signature"].clone()),
        )
    };
    assert_eq!(names("--baseline fixed --candidate fixed"), ["glsl-in-product-in-if"]);
    assert_eq!(names(""), ["some-patched-bug"]);
}
