// feature: textures
// input: 1
// texture 0.2: Rg16Sint 2x2x2 levels=2 samples=1
// input 0.2: 0 1 2 3 4 5 6 0xfff90007 8 0x000a0009
// texture 0.3: R32Uint 3x1x1 levels=1 samples=1
// input 0.3: 11 12 13
// expect: 7 -7 0 1 10 2 1 2 2 3 12 1 20 13
// Loads by layer and level, the channels that a format lacks, queries, and a storage texture.
@group(0) @binding(0) var<storage> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
@group(0) @binding(2) var layers: texture_2d_array<i32>;
@group(0) @binding(3) var image: texture_storage_2d<r32uint, read_write>;

@compute @workgroup_size(1)
fn main() {
    let one = src[0];
    let texel = textureLoad(layers, vec2(one), one, 0u);
    for (var channel = 0; channel < 4; channel++) {
        out[channel] = texel[channel];
    }
    out[4] = textureLoad(layers, vec2(0), one, one).g;
    out[5] = i32(textureDimensions(layers).x);
    out[6] = i32(textureDimensions(layers, one).y);
    out[7] = i32(textureNumLayers(layers));
    out[8] = i32(textureNumLevels(layers));
    out[9] = i32(textureDimensions(image).x);
    out[10] = i32(textureLoad(image, vec2(one, 0u)).r);
    out[11] = i32(textureLoad(image, vec2(one, 0u)).a);
    textureStore(image, vec2(0u), vec4(20u * one));
    textureBarrier();
    out[12] = i32(textureLoad(image, vec2(0u)).r);
    out[13] = i32(textureLoad(image, vec2(2u, 0u)).r);
}
