// input: 0x80
// expect: 0
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(unpack4x8snorm(src[0]).x < -1.001);
}
