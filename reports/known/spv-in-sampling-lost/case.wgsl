// draw: triangles size=1x1 samples=4
// expect 0.0: 1
// The triangle holds one sample of the pixel, and not its centre.
@group(0) @binding(0) var<storage, read_write> inside: u32;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(perspective, centroid) weight: f32,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Varyings {
    var corners = array(vec2(-1.0, 1.0), vec2(0.5, 1.0), vec2(-1.0, 0.25));
    return Varyings(vec4(corners[index], 0.5, 1.0), f32(index == 0u));
}

@fragment
fn pixel(in: Varyings) {
    inside = u32(in.weight > 0.0);
}
