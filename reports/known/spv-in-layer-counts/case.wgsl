// Counts the layers of a texture.
@group(0) @binding(0) var pages: texture_2d_array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureNumLayers(pages);
}
