// Gathers four depths.
@group(0) @binding(0) var depths: texture_depth_2d;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var nearest: sampler;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureGather(depths, nearest, vec2(0.5)).x;
}
