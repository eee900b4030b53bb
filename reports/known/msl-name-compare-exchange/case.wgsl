// input: 7
// expect: 7
// Names a value after the helper that the next line needs.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<workgroup> counter: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
    let naga_atomic_compare_exchange_weak_explicit = src[0];
    atomicCompareExchangeWeak(&counter, 0u, 1u);
    out[0] = naga_atomic_compare_exchange_weak_explicit;
}
