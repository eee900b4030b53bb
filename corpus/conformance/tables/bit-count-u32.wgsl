// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: bit-count
// workgroups: 10 1 1
// input: 0
// expect: 0 32 32 -1 -1 0 -1 0 32 32 -1 -1 0 -1
// input: 1
// expect: 1 31 0 0 0 0x80000000 -2 1 31 0 0 0 0x80000000 -2
// input: 3
// expect: 2 30 0 1 0 0xc0000000 -4 2 30 0 1 0 0xc0000000 -4
// input: 7
// expect: 3 29 0 2 0 0xe0000000 -8 3 29 0 2 0 0xe0000000 -8
// input: 0x7fffffff
// expect: 31 1 0 30 0 -2 0x80000000 31 1 0 30 0 -2 0x80000000
// input: 0x80000000
// expect: 1 0 31 31 31 1 0x7fffffff 1 0 31 31 31 1 0x7fffffff
// input: -1
// expect: 32 0 0 31 0 -1 0 32 0 0 31 0 -1 0
// input: 0x10000
// expect: 1 15 16 16 16 0x8000 0xfffeffff 1 15 16 16 16 0x8000 0xfffeffff
// input: 0xf00a00
// expect: 6 8 9 23 9 0x500f00 0xff0ff5ff 6 8 9 23 9 0x500f00 0xff0ff5ff
// input: 0x40000000
// expect: 1 1 30 30 30 2 0xbfffffff 1 1 30 30 30 2 0xbfffffff
struct Operands {
    a: u32,
}
struct Results {
    ones: u32,
    leading_zeros: u32,
    trailing_zeros: u32,
    first_leading: u32,
    first_trailing: u32,
    reversed: u32,
    inverted: u32,
    ones_in_vector: u32,
    leading_zeros_in_vector: u32,
    trailing_zeros_in_vector: u32,
    first_leading_in_vector: u32,
    first_trailing_in_vector: u32,
    reversed_in_vector: u32,
    inverted_in_vector: u32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        out[row].ones = countOneBits(a);
        out[row].leading_zeros = countLeadingZeros(a);
        out[row].trailing_zeros = countTrailingZeros(a);
        out[row].first_leading = firstLeadingBit(a);
        out[row].first_trailing = firstTrailingBit(a);
        out[row].reversed = reverseBits(a);
        out[row].inverted = ~a;
    }
    let before = select(row - 1u, 9u, row == 0u);
    let after = select(row + 1u, 0u, row == 9u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].ones_in_vector = (countOneBits(a)).y;
        out[row].leading_zeros_in_vector = (countLeadingZeros(a)).y;
        out[row].trailing_zeros_in_vector = (countTrailingZeros(a)).y;
        out[row].first_leading_in_vector = (firstLeadingBit(a)).y;
        out[row].first_trailing_in_vector = (firstTrailingBit(a)).y;
        out[row].reversed_in_vector = (reverseBits(a)).y;
        out[row].inverted_in_vector = (~a).y;
    }
}
