// input: 0
// expect: 32
// The back end writes this as UMin(32, FindILsb(x)) on signed integers.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = countTrailingZeros(src[0]);
}
