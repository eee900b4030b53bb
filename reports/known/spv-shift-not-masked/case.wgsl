// input: 64
// expect: 1 0
@group(0) @binding(0) var<storage> count: u32;
@group(0) @binding(1) var<storage, read_write> out: i64;

@compute @workgroup_size(1)
fn main() {
    out = 1li << count;
}
