//! A user's vertex and fragment shaders, from the file to the report.

use std::fs;

use crate::program::{PATIENT, Scratch};

const SPRITE: &str = "
@group(0) @binding(0) var<uniform> camera: mat4x4<f32>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;
struct Varyings { @builtin(position) position: vec4f, @location(0) uv: vec2f }
@vertex fn vs(@location(0) at: vec3f, @location(1) uv: vec2f) -> Varyings {
    return Varyings(camera * vec4(at, 1.0), uv);
}
@fragment fn fs(in: Varyings) -> @location(0) vec4f {
    return textureSample(image, filtering, in.uv) + 1.0;
}";

#[test]
fn a_shader_without_a_header_is_drawn_and_so_is_a_lone_glsl_stage() {
    let scratch = Scratch::new();
    scratch.write("sprite.wgsl", SPRITE);
    let glsl =
        "#version 450\nlayout(location = 1) in vec2 uv;\nlayout(location = 0) out vec4 color;
        void main() { color = uv.xyyx; }";
    scratch.write("lone.frag", glsl);
    for file in ["sprite.wgsl", "lone.frag"] {
        let summary = scratch
            .run(&format!("check {file} --checks exec-vulkan,reference --format json"))
            .json(0);
        assert_eq!(summary["checks"]["reference"]["passed"], 1, "{summary}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_wrong_draw_is_reduced_and_its_pixels_are_on_the_page() {
    let scratch = Scratch::new();
    scratch.write("sprite.wgsl", SPRITE);
    let emitter = r#"[ "$1" != describe ] || { echo '{"reads": "wgsl", "writes": ["spv"]}' > "$2/output"; exit; }
        sed -i 's/ + 1/ - 1/; s/ + vec4(1/ - vec4(1/' "$3/module.wgsl"
        "$NAGA_PARITY_PROGRAM" emit "$3/module.wgsl" --emitter legacy --target "$1" --entry-point "$2" -o "$3/output""#;
    crate::doubles::script(&scratch.path(""), "emitter", emitter);
    let line = "check sprite.wgsl --candidate command:./emitter --checks exec-vulkan --format json";
    let mut check = scratch.command(&format!("{line} {PATIENT}"), &[]);
    let summary =
        crate::program::Ended::of(check.env("NAGA_PARITY_PROGRAM", crate::program::PROGRAM))
            .json(1);
    let report = scratch.path(summary["findings"][0]["report"].as_str().unwrap());
    let shader = fs::read_to_string(report.join("case.wgsl")).unwrap();
    assert!(shader.contains("// draw: triangles") && !shader.contains("texture"), "{shader}");

    scratch.run("triage --html page.html");
    let page = fs::read_to_string(scratch.path("page.html")).unwrap();
    assert!(page.contains("Pixels of <code>color0</code>") && page.contains("<td class=\"wrong\""));
}
