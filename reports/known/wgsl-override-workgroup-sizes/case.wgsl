// expect: 1 1
// Takes its workgroup size from an override.
override width: u32 = 2;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) index: u32) {
    out[index] = 1;
}
