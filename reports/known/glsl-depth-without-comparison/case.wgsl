@group(0) @binding(0) var t: texture_depth_2d;
@group(0) @binding(1) var s: sampler;

@fragment
fn main() -> @location(0) f32 {
    return textureSample(t, s, vec2(0.5));
}
