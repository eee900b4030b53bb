// feature: multisampling
// draw: triangles size=1x1 samples=4
// expect 0.0: 1 1 0
// The triangle holds one sample of the pixel, and not its centre. Only a centroid stays inside it.
@group(0) @binding(0) var<storage, read_write> inside: array<u32, 3>;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(perspective, centroid) in_depth: f32,
    @location(1) @interpolate(linear, centroid) on_screen: f32,
    @location(2) at_centre: f32,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Varyings {
    var corners = array(vec2(-1.0, 1.0), vec2(0.5, 1.0), vec2(-1.0, 0.25));
    let weight = f32(index == 0u);
    return Varyings(vec4(corners[index], 0.5, 1.0), weight, weight, weight);
}

@fragment
fn pixel(in: Varyings) {
    inside = array(u32(in.in_depth > 0.0), u32(in.on_screen > 0.0), u32(in.at_centre > 0.0));
}
