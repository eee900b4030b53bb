// input 0.0: 0x40003c00 0x44004200 0 0
// expect: 3
// The buffer holds the halves 1, 2, 3 and 4, and `second` is at byte 4.
enable f16;
struct Pair { @size(4) first: f16, second: f16 }

@group(0) @binding(0) var<uniform> pair: Pair;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = u32(pair.second);
}
