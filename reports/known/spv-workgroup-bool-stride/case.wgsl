// expect: 1 1
@group(0) @binding(1) var<storage, read_write> out: array<u32, 2>;
var<workgroup> flags: array<bool, 2>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) index: u32) {
    flags[index] = true;
    workgroupBarrier();
    out[index] = u32(flags[1]);
}
