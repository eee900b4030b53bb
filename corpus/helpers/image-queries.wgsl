// Asks for image helpers that differ in texel type, dimension or layers.
@group(0) @binding(0) var floats: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> words: array<u32, 4>;
@group(0) @binding(2) var integers: texture_2d<i32>;
@group(0) @binding(3) var layers: texture_2d_array<f32>;
@group(0) @binding(4) var cube: texture_cube<f32>;
@group(0) @binding(5) var one_float: texture_storage_2d<r32float, read>;
@group(0) @binding(6) var one_word: texture_storage_2d<r32uint, read>;

@compute @workgroup_size(1)
fn main() {
    words[0] = textureDimensions(floats).x + textureDimensions(integers).y;
    words[1] = textureDimensions(layers).x + textureDimensions(cube, 0).y;
    words[2] = textureNumLayers(layers) + textureNumLevels(cube);
    words[3] = bitcast<u32>(textureLoad(one_float, vec2(0)).w) + textureLoad(one_word, vec2(0)).x;
}
