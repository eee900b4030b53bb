// input: 8 0x7fffffff 2 0xffffffff 0xd793bfb4 0x80000001 5 7 0x20000 1 0xfffffffb 33 3 3 0 31
@group(0) @binding(0)
var<storage, read_write> a: array<u32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e4 = a[1];
    let _e7 = a[2];
    a[0] = (_e4 / _e7);
    return;
}
