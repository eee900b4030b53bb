// input: 0x80000000
// expect: 0x80000000 0 0x80000000 0xffffffff
// Widens a u32 to i64, and an i32 to u64.
struct Results { from_unsigned: i64, from_signed: u64 }
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: Results;

@compute @workgroup_size(1)
fn main() {
    out.from_unsigned = i64(src[0]);
    out.from_signed = u64(bitcast<i32>(src[0]));
}
