// input: 1
// expect: 2
// Passes the angle straight to an overloaded function.
enable f16;

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(min(degrees(f16(src[0])), 2h));
}
