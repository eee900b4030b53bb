// The texture is declared with the wrong sign.
@group(0) @binding(0) var image: texture_storage_2d<rg32sint, read>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureDimensions(image).x;
}
