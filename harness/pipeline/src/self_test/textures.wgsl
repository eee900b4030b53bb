// texture 0.0: R32Uint 2x2x2 levels=2 samples=1
// input 0.0: 1 2 3 4 5 6 7 8 9 10
// texture 1.0: R32Uint 2x2x1 levels=1 samples=1
// input 1.0: 11 12 13 14
// expect 1.1: 7 10
// Loads from a level and a layer, and a store to a storage texture.
@group(0) @binding(0) var layers: texture_2d_array<u32>;
@group(1) @binding(0) var canvas: texture_storage_2d<r32uint, write>;
@group(1) @binding(1) var<storage, read_write> out: array<u32, 2>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureLoad(layers, vec2(0, 1), 1, 0).x;
    out[1] = textureLoad(layers, vec2(0, 0), 1, 1).x;
    textureStore(canvas, vec2(0, 1), vec4(99u));
}
