@group(0) @binding(0) var t: texture_depth_2d_array;
@group(0) @binding(2) var s: sampler_comparison;
@group(0) @binding(1) var<storage, read_write> out: vec4<f32>;

@compute @workgroup_size(1)
fn main() {
    out = textureGatherCompare(t, s, vec2(0.5), 0, 0.5);
}
