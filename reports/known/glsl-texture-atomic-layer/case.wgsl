// options: (glsl: (version: Es(320)))
@group(0) @binding(0) var t: texture_storage_2d_array<r32uint, atomic>;

@compute @workgroup_size(1)
fn main() {
    textureAtomicAdd(t, vec2(0), 0, 1u);
}
