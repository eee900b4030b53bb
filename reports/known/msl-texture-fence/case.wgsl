// input: 7
// expect: 7
// Reads back the texel that it has just written.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var scratch: texture_storage_2d<r32uint, read_write>;

@compute @workgroup_size(1)
fn main() {
    textureStore(scratch, vec2(0u), vec4(src[0]));
    out[0] = textureLoad(scratch, vec2(0u)).x;
}
