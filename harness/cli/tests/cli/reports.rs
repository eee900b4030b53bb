//! A report stays true to the file that it came from.

use std::fs;

use crate::findings::{panicking, signature};
use crate::program::{PATIENT, Scratch, checkout};

#[test]
fn a_reduced_report_keeps_the_author_s_shader() {
    let scratch = Scratch::new();
    let report = scratch.report(&panicking(1), &format!("--checks emit --include-known {PATIENT}"));
    assert_eq!(fs::read_to_string(report.join("original.wgsl")).unwrap(), panicking(1));
}

#[test]
#[cfg(unix)]
fn what_wgsl_cannot_say_is_shown_by_its_glsl_and_decided_by_its_expectation() {
    let scratch = Scratch::new();
    let glsl = "// input: 1 0 0 0 2\n// expect: 2\n#version 450\nlayout(local_size_x = 1) in;
        layout(binding = 0) uniform In { uint pair[2]; };
        layout(binding = 1) buffer Out { uint last; };
        void main() { last = pair[1]; }";
    scratch.write("stride.comp", glsl);
    let checks = "--checks exec-msl-on-cpu,reference --include-known --format json";
    let finding =
        &scratch.run(&format!("check stride.comp {checks} {PATIENT}")).json(1)["findings"][0];
    assert_eq!(finding["blame"], "both");
    let report = scratch.path(finding["report"].as_str().unwrap());
    let read = |name| fs::read_to_string(report.join(name)).unwrap();
    assert_eq!(read("case.comp"), glsl);
    let readme = read("README.md");
    assert!(!readme.contains("IR only") && readme.contains("--input-kind glsl"), "{readme}");
}

#[test]
#[cfg(unix)]
fn a_known_bug_stays_known_under_a_name_that_ends_in_a_digit() {
    let scratch = Scratch::new();
    let shader =
        "struct Ids { @builtin(workgroup_id) m: vec3u, @builtin(local_invocation_index) m_: u32 }
        var<workgroup> total: u32;
        @compute @workgroup_size(1) fn main(ids: Ids) { total = ids.m_; }";
    let report =
        scratch.report(shader, &format!("--checks exec-msl-on-cpu --include-known {PATIENT}"));
    assert_eq!(signature(&report), "msl-local-index-name");
}

#[test]
fn glsl_is_not_skipped_for_a_type_that_it_does_not_use() {
    let scratch = Scratch::new();
    let glsl = "#version 450
        layout(binding = 0) uniform texture2D image; layout(binding = 1) uniform sampler nearest;
        layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour;
        void main() { colour = texture(sampler2D(image, nearest), uv); }";
    scratch.write("plain.frag", glsl);
    let summary = scratch.run("check plain.frag --checks roundtrip --format json").json(0);
    assert!(!summary["checks"]["roundtrip"].to_string().contains("1D"), "{summary}");
}

#[test]
fn a_finding_in_what_came_back_from_a_round_trip_says_so_and_shows_that() {
    let (scratch, known) = (Scratch::new(), "reports/known/spv-fall-through-after-round-trip");
    let shader = fs::read_to_string(checkout(&format!("{known}/case.wgsl"))).unwrap();
    let options = "--checks spirv-val,roundtrip --include-known --reduce-time 0s";
    let readme = fs::read_to_string(scratch.report(&shader, options).join("README.md")).unwrap();
    for words in ["after a round trip through SPIR-V", "## What the front end read", "OpSwitch"] {
        assert!(readme.contains(words), "{words}: {readme}");
    }
}
