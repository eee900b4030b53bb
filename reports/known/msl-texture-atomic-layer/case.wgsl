// input: 7
// expect: 7
// Adds to a texel of the second layer.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@group(0) @binding(2) var layers: texture_storage_2d_array<r32uint, atomic>;

@compute @workgroup_size(1)
fn main() {
    textureAtomicAdd(layers, vec2(0u), 1u, src[0]);
    out[0] = src[0];
}
