// texture 0.0: Rgba8Unorm 2x1x1 levels=1 samples=1
// input 0.0: 0x00000000 0x000000ff
// texture 0.1: Rgba8Unorm 2x1x1 levels=1 samples=1
// input 0.1: 0x00000000 0x000000ff
// texture 0.2: R16Unorm 2x1x1 levels=1 samples=1
// input 0.2: 0xffff0000
// sampler 1.0: nearest clamp less
// sampler 1.1: linear clamp
// sampler 1.2: nearest repeat
// expect 1.3: 0 4 0 1
// Each texture has one sampler, as GLSL demands, and the two come in opposite orders.
@group(0) @binding(0) var tiled: texture_2d<f32>;
@group(0) @binding(1) var blended: texture_2d<f32>;
@group(0) @binding(2) var depth: texture_depth_2d;
@group(1) @binding(0) var nearer: sampler_comparison;
@group(1) @binding(1) var blending: sampler;
@group(1) @binding(2) var tiling: sampler;
@group(1) @binding(3) var<storage, read_write> out: array<u32, 4>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(textureSampleLevel(tiled, tiling, vec2(1.25, 0.5), 0.0).x * 8.0 + 0.5);
    out[1] = u32(textureSampleLevel(blended, blending, vec2(0.5, 0.5), 0.0).x * 8.0 + 0.5);
    out[2] = u32(textureSampleCompareLevel(depth, nearer, vec2(0.25, 0.5), 0.5));
    out[3] = u32(textureSampleCompareLevel(depth, nearer, vec2(0.75, 0.5), 0.5));
}
