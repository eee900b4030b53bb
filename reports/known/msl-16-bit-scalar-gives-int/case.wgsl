// input: 5
// expect: 2
// Finds the leading bit of an i16.
enable wgpu_int16;

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(firstLeadingBit(i16(src[0])));
}
