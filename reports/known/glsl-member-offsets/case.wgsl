// input: 1 2 3 4 5 6 7 8
// expect: 5
struct Pair {
    a: u32,
    @align(16) b: u32,
}

@group(0) @binding(0) var<storage> src: Pair;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = src.b;
}
