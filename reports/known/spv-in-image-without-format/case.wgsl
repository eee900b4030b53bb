// Asks a bgra8unorm storage texture for its size.
@group(0) @binding(0) var frame: texture_storage_2d<bgra8unorm, write>;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = textureDimensions(frame).x;
}
