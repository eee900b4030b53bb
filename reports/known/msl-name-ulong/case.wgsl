// input: 1 2
// expect: 3
// Names a value after the type that the next line needs.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let ulong = u64(src[0]);
    let other = u64(src[1]);
    out[0] = u32(ulong + other);
}
