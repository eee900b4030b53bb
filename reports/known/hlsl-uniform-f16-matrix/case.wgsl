// input 0.0: 0 0 0x4500 0 0 0 0 0
// expect: 5
// Reads the second column, which starts at byte 8.
enable f16;
@group(0) @binding(0) var<uniform> tint: mat2x4<f16>;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = u32(tint[1].x);
}
