// feature: dual-source-blending
// draw: triangles size=2x2
// pixels: 0x45804300 0x48c04780
// The first source plus the second times the clear colour: 3.5, 5.5, 7.5 and 9.5 as `f16`.
enable dual_source_blending;

struct Sources {
    @location(0) @blend_src(0) color: vec4<f32>,
    @location(0) @blend_src(1) factor: vec4<f32>,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    var corners = array(vec2(-1.0, 1.0), vec2(1.0, 0.5), vec2(-0.5, -1.0));
    return vec4(corners[index], 0.5, 1.0);
}

@fragment
fn pixel() -> Sources {
    return Sources(vec4(2.0, 2.5, 3.0, 3.5), vec4(4.0, 8.0, 12.0, 16.0));
}
