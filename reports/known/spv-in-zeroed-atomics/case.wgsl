// input: 3
// expect: 0
// Has an array of atomics to zero.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
var<workgroup> counts: array<atomic<i32>, 2>;

@compute @workgroup_size(1)
fn main() {
    out[0] = atomicAdd(&counts[1], src[0]);
}
