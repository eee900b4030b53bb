// input: 7 9
// expect: 7 9
// Loads an atomic whose upper half is not zero.
@group(0) @binding(0) var<storage, read_write> counter: atomic<u64>;
@group(0) @binding(1) var<storage, read_write> out: u64;

@compute @workgroup_size(1)
fn main() {
    out = atomicLoad(&counter);
}
