// draw: triangles
// texture 0.0: R16Unorm 2x2 levels=2
// input: 0xffffffff 0xffffffff 0
// sampler 0.1: nearest less
// pixels: _*16 1.0
// Level 0 is far and level 1 is near. The coordinates are steep enough for an implicit level to be 1.
@group(0) @binding(0) var shadows: texture_depth_2d;
@group(0) @binding(1) var nearer: sampler_comparison;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1) * 4 - 1, f32(index >> 1) * 4 - 1, 0.5, 1);
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) f32 {
    return textureSampleCompareLevel(shadows, nearer, position.xy * 8.0, 0.5);
}
