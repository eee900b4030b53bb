// expect: 32752
enable f16;
enable wgpu_int16;

@group(0) @binding(1) var<storage, read_write> out: i32;

@compute @workgroup_size(1)
fn main() {
    out = i32(i16(65504.0h));
}
