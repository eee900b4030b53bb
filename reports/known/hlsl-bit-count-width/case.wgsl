// Counts the set bits of an i64 and of a u16. The first count is stored as 32 bits, which leaves
// the upper half of `wide` as it was. DXC refuses the use of the second.
enable f16;
enable wgpu_int16;

@group(0) @binding(0) var<storage, read_write> wide: i64;
@group(0) @binding(1) var<storage, read_write> narrow: f16;

@compute @workgroup_size(1)
fn main() {
    wide = countOneBits(wide);
    narrow = bitcast<f16>(countOneBits(u16(wide)));
}
