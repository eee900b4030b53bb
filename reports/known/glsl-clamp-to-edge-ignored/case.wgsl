// texture 0.0: Rgba8Unorm 2x1
// input 0.0: 0 0xff
// sampler 0.2: nearest repeat
// expect: 1.0
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(2) var s: sampler;
@group(0) @binding(1) var<storage, read_write> out: f32;

@compute @workgroup_size(1)
fn main() {
    out = textureSampleBaseClampToEdge(t, s, vec2(1.25, 0.5)).x;
}
