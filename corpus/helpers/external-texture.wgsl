// Asks for the load, size and sample helpers of external textures, and for the overload of the
// sample helper that takes a plain texture.
@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var<storage, read_write> texels: array<vec4<f32>, 3>;
@group(0) @binding(2) var still: texture_2d<f32>;
@group(0) @binding(3) var filtering: sampler;

fn last_texel(frame: texture_external) -> vec4<f32> {
    return textureLoad(frame, textureDimensions(frame) - 1u);
}

@compute @workgroup_size(1)
fn main() {
    texels[0] = last_texel(video);
    texels[1] = textureSampleBaseClampToEdge(video, filtering, vec2(0.25, 1.0));
    texels[2] = textureSampleBaseClampToEdge(still, filtering, vec2(0.25, 1.0));
}
