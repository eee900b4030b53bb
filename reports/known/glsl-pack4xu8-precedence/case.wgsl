// input: 1 0 0 0
// expect: 2
@group(0) @binding(0) var<storage> src: vec4<u32>;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = pack4xU8(src) + 1u;
}
