// input: 7 0
// expect: 7
// Computes the coordinates of an atomic in place.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var counts: texture_storage_2d<r32uint, atomic>;

@compute @workgroup_size(1)
fn main() {
    textureAtomicAdd(counts, vec2(src[0]) & vec2(src[1]), 1u);
    out[0] = src[0];
}
