// Declares immediate data and never reads it.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<immediate> unused: u32;

@compute @workgroup_size(1)
fn main() {
    out[0] = src[0];
}
