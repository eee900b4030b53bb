// input: 0
// spelling: 1
struct Shared {
    count: atomic<u32>,
    basis: mat3x2<f32>,
}

@group(0) @binding(0) var<storage, read_write> out: f32;
var<workgroup> state: Shared;

@compute @workgroup_size(1)
fn main() {
    out = f32(atomicAdd(&state.count, 1u)) + state.basis[2].x;
}
