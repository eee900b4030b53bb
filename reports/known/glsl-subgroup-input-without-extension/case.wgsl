@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main(@builtin(subgroup_size) size: u32) {
    out = size;
}
