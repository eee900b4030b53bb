// input: 7
// expect: 7
// Takes the signed maximum in 64 bits.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@group(0) @binding(2) var<storage, read_write> largest: atomic<i64>;

@compute @workgroup_size(1)
fn main() {
    atomicMax(&largest, i64(src[0]));
    out[0] = src[0];
}
