// Passes one texture of a binding array.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var atlases: binding_array<texture_2d<f32>, 2>;

fn width(atlas: texture_2d<f32>) -> u32 {
    return textureDimensions(atlas).x;
}

@compute @workgroup_size(1)
fn main() {
    out[0] = width(atlases[0]);
}
