// Adds to a texel of one texture in a binding array.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var tallies: binding_array<texture_storage_2d<r32uint, atomic>, 2>;

@compute @workgroup_size(1)
fn main() {
    textureAtomicAdd(tallies[0], vec2(0), src[0]);
}
