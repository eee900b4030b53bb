@group(0) @binding(0) var t: texture_storage_2d_array<r32uint, write>;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = textureNumLayers(t);
}
