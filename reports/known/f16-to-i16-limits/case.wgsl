// input: 40000.0 -40000.0
// expect: 32752 -32768
// An `f16` can lie outside the range of `i16`, and is then clamped.

enable f16;
enable wgpu_int16;

@group(0) @binding(0) var<storage> input: vec2<f32>;
@group(0) @binding(1) var<storage, read_write> output: vec2<i32>;

@compute @workgroup_size(1)
fn main() {
    output = vec2<i32>(vec2<i16>(vec2<f16>(input)));
}
