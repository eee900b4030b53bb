// feature: multisampling
// draw: triangles size=2x2 samples=4
// vertices: -1.0 1.0 0.25 1.0  1.0
// vertices: 2.0 1.0 1.0 2.0  5.0
// vertices: -2.0 -4.0 3.0 4.0  9.0
// expect 0.0: 2.371429 2.986207
// A value that is interpolated in perspective at each sample, seen in the second and the fourth sample of the first pixel.
@group(0) @binding(0) var<storage, read_write> out: array<f32, 2>;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(perspective, sample) value: f32,
}

@vertex
fn corner(@location(0) position: vec4<f32>, @location(1) value: f32) -> Varyings {
    return Varyings(position, value);
}

@fragment
fn pixel(in: Varyings, @builtin(sample_index) index: u32) {
    if all(in.position.xy < vec2(1.0)) && index % 2u == 1u {
        out[index / 2u] = in.value;
    }
}
