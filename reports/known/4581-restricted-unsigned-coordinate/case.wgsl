// Loads a texel at unsigned coordinates, under the Restrict policy.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var atlas: texture_2d<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureLoad(atlas, vec2(src[0]), 0).x;
}
