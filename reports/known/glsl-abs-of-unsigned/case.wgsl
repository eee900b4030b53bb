// input: 0xffffffff
// expect: 0xffffffff
@group(0) @binding(0) var<storage> src: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = abs(src);
}
