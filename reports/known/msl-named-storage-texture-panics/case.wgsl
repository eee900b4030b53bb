// Gives a name to one of an array of storage textures.
enable wgpu_binding_array;

@group(0) @binding(0) var<uniform> page: u32;
@group(0) @binding(1) var pages: binding_array<texture_storage_2d<r32uint, write>, 2>;

@compute @workgroup_size(1)
fn main() {
    let image = pages[page];
    textureStore(image, vec2(0u), vec4(1u));
}
