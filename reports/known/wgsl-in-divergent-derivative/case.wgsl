// verdict: refused, a derivative is in uniform control flow (if x > 0 { _ = dpdx(x); })
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }
