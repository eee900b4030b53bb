// input: 65535
// expect: 1
// Squares the largest u16.
enable wgpu_int16;

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let factor = u16(src[0]);
    let product = factor * factor;
    out[0] = u32(product);
}
