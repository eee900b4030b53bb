// options: (glsl: (version: Core(400)))
// draw: triangles size=1x1
// input: 1.5
@group(0) @binding(0) var<uniform> value: f32;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.5, 1.0);
}

@fragment
fn pixel() -> @location(0) f32 {
    return quantizeToF16(value);
}
