// input: 3
// expect: 3
// Rounds a float as f16 would.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = i32(quantizeToF16(f32(src[0])));
}
