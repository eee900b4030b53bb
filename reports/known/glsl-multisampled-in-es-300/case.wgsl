@group(0) @binding(0) var t: texture_multisampled_2d<f32>;

@fragment
fn main() -> @location(0) vec4<f32> {
    return textureLoad(t, vec2(0), 0);
}
