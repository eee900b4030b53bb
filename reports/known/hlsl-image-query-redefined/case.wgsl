// Asks both textures for their size.
@group(0) @binding(0) var plain: texture_storage_2d<rgba32float, read>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var normalised: texture_storage_2d<rgba8unorm, read>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureDimensions(plain).x + textureDimensions(normalised).x;
}
