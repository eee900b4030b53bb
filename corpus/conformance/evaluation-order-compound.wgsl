// feature: evaluation-order
// input: 1
// expect: 0 5 1 3 2
// A compound assignment evaluates its left side once, and reads it before the right side runs.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<private> calls: u32;
var<private> total: u32;

fn slot() -> u32 {
    calls++;
    return calls;
}

fn overwrite() -> u32 {
    total = 100u;
    return 2u;
}

@compute @workgroup_size(1)
fn main() {
    out[slot()] += 5u * src[0];
    out[slot()]++;
    total = src[0];
    total += overwrite();
    out[3] = total;
    out[4] = calls;
}
