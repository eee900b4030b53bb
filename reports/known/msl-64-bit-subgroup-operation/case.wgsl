// input: 7
// expect: 7
// Sums a u64 over a subgroup of one.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(subgroupAdd(u64(src[0])));
}
