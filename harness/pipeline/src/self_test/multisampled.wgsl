// texture 0.0: Rgba8Uint 2x2x1 levels=1 samples=4
// input 0.0: 0x04030201
// expect 0.2: 3 4
// A multisampled texture, which a device fills by clearing it.
@group(0) @binding(0) var color: texture_multisampled_2d<u32>;
@group(0) @binding(2) var<storage, read_write> out: array<u32, 2>;

@compute @workgroup_size(1)
fn main() {
    out[0] = textureLoad(color, vec2(1, 1), 3).z;
    out[1] = textureNumSamples(color);
}
