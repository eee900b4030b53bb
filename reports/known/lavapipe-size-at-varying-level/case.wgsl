// texture 0.0: R32Uint 2x2x1 levels=2
// input: 0*5
// expect: 2 1
// Two invocations ask for the size of different levels.
@group(0) @binding(0) var image: texture_2d<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) lane: u32) {
    out[lane] = textureDimensions(image, lane).x;
}
