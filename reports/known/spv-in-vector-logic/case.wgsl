// input: 1 2
// expect: 1
// Combines two vectors of booleans.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
    let v = vec2(src[0], src[1]);
    out[0] = i32(all((v > vec2(0)) & (v < vec2(9))));
}
