// texture 0.0: R16Unorm 2x1x1 levels=1 samples=1
// input 0.0: 0xffff0000
// texture 0.1: R16Unorm 2x2x1 levels=1 samples=4
// input 0.1: 0xffff
// sampler 1.1: nearest clamp less
// expect 1.2: 1 1 0 1
// Depth textures and a comparison sampler. They stand apart, since a device may lack them.
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var samples: texture_depth_multisampled_2d;
@group(1) @binding(1) var nearer: sampler_comparison;
@group(1) @binding(2) var<storage, read_write> out: array<u32, 4>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(textureLoad(depth, vec2(1, 0), 0) + 0.5);
    out[1] = u32(textureLoad(samples, vec2(0, 1), 2) + 0.5);
    out[2] = u32(textureSampleCompareLevel(depth, nearer, vec2(0.25, 0.5), 0.5));
    out[3] = u32(textureSampleCompareLevel(depth, nearer, vec2(0.75, 0.5), 0.5));
}
