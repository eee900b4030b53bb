// Reads a bgra8unorm storage texture.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var frame: texture_storage_2d<bgra8unorm, read>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(textureLoad(frame, vec2(0)).x);
}
