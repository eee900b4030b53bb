// texture 0.0: Rgba8Unorm 2x1x1 levels=1 samples=1
// input 0.0: 0x00000000 0x000000ff
// sampler 0.1: nearest repeat
// sampler 0.2: linear clamp
// sampler 1.1: nearest clamp
// expect 1.2: 0 8 4 8
// Samplers that differ in address mode and filter, in two groups.
@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var tiling: sampler;
@group(0) @binding(2) var blending: sampler;
@group(1) @binding(1) var clamping: sampler;
@group(1) @binding(2) var<storage, read_write> out: array<u32, 4>;

fn eighths(value: f32) -> u32 {
    return u32(value * 8.0 + 0.5);
}

@compute @workgroup_size(1)
fn main() {
    out[0] = eighths(textureSampleLevel(color, tiling, vec2(1.25, 0.5), 0.0).x);
    out[1] = eighths(textureSampleLevel(color, blending, vec2(1.25, 0.5), 0.0).x);
    out[2] = eighths(textureSampleLevel(color, blending, vec2(0.5, 0.5), 0.0).x);
    out[3] = eighths(textureSampleLevel(color, clamping, vec2(1.25, 0.5), 0.0).x);
}
