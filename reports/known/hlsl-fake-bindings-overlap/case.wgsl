// options: (fake_missing_bindings: true)
@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var<storage, read_write> out: vec4<f32>;

@compute @workgroup_size(1)
fn main() {
    out = textureLoad(video, vec2(0u));
}
