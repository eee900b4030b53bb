// input: 0x01020304 0x01010101
// expect: 10
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = dot4U8Packed(src[0], src[1]);
}
