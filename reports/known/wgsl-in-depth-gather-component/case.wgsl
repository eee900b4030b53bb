// verdict: refused, a sample suits its texture (textureGather(0, d, s, vec2(0)))
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var i: texture_2d<i32>;
@group(0) @binding(2) var d: texture_depth_2d;
@group(0) @binding(3) var s: sampler;
@group(0) @binding(4) var c: sampler_comparison;
@group(0) @binding(5) var m: texture_multisampled_2d<f32>;
@compute @workgroup_size(1) fn main() { let x = textureGather(0, d, s, vec2(0)); }
