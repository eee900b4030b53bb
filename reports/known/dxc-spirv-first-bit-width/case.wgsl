// Finds the highest set bit of each of two u64.
@group(0) @binding(0) var<storage, read_write> io: vec2<u64>;

@compute @workgroup_size(1)
fn main() {
    io = firstLeadingBit(io);
}
