// options: (bounds_checks: (binding_array: Restrict))
// Indexes an unsized binding array, with the index checked.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var atlases: binding_array<texture_2d<f32>>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureDimensions(atlases[src[0]]).x;
}
