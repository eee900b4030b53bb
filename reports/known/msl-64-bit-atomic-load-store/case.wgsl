// Loads a 64-bit atomic.
@group(0) @binding(0) var<storage, read_write> counter: atomic<u64>;
@group(0) @binding(1) var<storage, read_write> out: u64;

@compute @workgroup_size(1)
fn main() {
    out = atomicLoad(&counter);
}
