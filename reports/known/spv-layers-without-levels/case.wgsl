// Counts the layers of a storage texture.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var pages: texture_storage_2d_array<r32uint, read>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureNumLayers(pages);
}
