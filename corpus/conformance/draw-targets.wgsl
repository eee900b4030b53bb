// feature: targets
// draw: triangles size=1x1
// vertices: -1.0 1.0  3.0 1.0  -1.0 -3.0
// pixels 1: 1.5
// pixels 4: 7 8
// pixels 7: -9
// Targets of three types, with gaps between them, and declared out of order.
struct Targets {
    @location(4) whole: vec2<u32>,
    @location(7) negative: i32,
    @location(1) real: f32,
}

@vertex
fn corner(@location(0) at: vec2<f32>) -> @builtin(position) vec4<f32> {
    return vec4(at, 0.5, 1.0);
}

@fragment
fn pixel() -> Targets {
    return Targets(vec2(7, 8), -9, 1.5);
}
