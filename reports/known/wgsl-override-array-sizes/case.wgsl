// Sizes an array by an override.
override count: u32 = 2;
var<workgroup> words: array<u32, count>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = words[1];
}
