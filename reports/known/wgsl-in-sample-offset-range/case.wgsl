// verdict: refused, an offset is a small constant (vec2(8, 0))
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@compute @workgroup_size(1) fn main() { let l = vec2(1); let x = textureSampleLevel(t, s, vec2(0), 0, vec2(8, 0)); }
