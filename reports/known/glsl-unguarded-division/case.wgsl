// input: 7 0
// expect: 7
@group(0) @binding(0) var<storage> src: array<u32, 2>;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = src[0] / src[1];
}
