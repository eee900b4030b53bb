// Derives one override from another.
override width: u32 = 2;
override area: u32 = width * width;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = area;
}
