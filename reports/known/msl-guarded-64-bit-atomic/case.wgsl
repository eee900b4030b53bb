// input: 1
// expect: 1
// options: (bounds_checks: (buffer: ReadZeroSkipWrite))
// Takes a 64-bit maximum at a checked index.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@group(0) @binding(2) var<storage, read_write> largest: array<atomic<u64>, 2>;

@compute @workgroup_size(1)
fn main() {
    atomicMax(&largest[src[0]], u64(src[0]));
    out[0] = src[0];
}
