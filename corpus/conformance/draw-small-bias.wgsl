// feature: implicit-levels
// draw: triangles size=2x2
// texture 0.0: R32Float 8x8 levels=4
// input: 1.0*64 2.0*16 3.0*4 4.0
// sampler 0.1: nearest
// pixels: 1.0 4.0
// A bias is added to the level that the slope gives, and does not stand in for it.
@group(0) @binding(0) var levels: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    var corners = array(vec2(-1.0, 1.0), vec2(1.0, 0.5), vec2(-0.5, -1.0));
    return vec4(corners[index], 0.5, 1.0);
}

@fragment
fn pixel(@builtin(position) position: vec4<f32>) -> @location(0) vec2<f32> {
    let gentle = position.xy / 32.0;
    let steep = position.xy * 2.0;
    return vec2(
        textureSampleBias(levels, nearest, gentle, 1.0).r,
        textureSampleBias(levels, nearest, steep, -0.25).r,
    );
}
