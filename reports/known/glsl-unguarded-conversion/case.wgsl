// input: 3000000000.0
// expect: 2147483520
@group(0) @binding(0) var<storage> src: f32;
@group(0) @binding(1) var<storage, read_write> out: i32;

@compute @workgroup_size(1)
fn main() {
    out = i32(src);
}
