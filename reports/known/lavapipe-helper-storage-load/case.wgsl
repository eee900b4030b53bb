// draw: triangles size=2x2
// vertices: -1.0 1.0  1.0 0.5  -0.5 -1.0
// input: 3.0
// pixels: _*8 3.0
// The neighbour of the third pixel is a helper.
@group(0) @binding(0) var<storage> slope: f32;

@vertex
fn corner(@location(0) at: vec2<f32>) -> @builtin(position) vec4<f32> {
    return vec4(at, 0.5, 1.0);
}

@fragment
fn pixel(@builtin(position) position: vec4<f32>) -> @location(0) f32 {
    return dpdxFine(slope * position.x);
}
