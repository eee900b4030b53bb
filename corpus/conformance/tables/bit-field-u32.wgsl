// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: bit-field
// workgroups: 98 1 1
// input: 0x92345ac7 0 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 0 1
// expect: 1 0x92345ac6 1 0x92345ac6
// input: 0x92345ac7 0 12
// expect: 0xac7 0x92345538 0xac7 0x92345538
// input: 0x92345ac7 0 31
// expect: 0x12345ac7 0xedcba538 0x12345ac7 0xedcba538
// input: 0x92345ac7 0 32
// expect: 0x92345ac7 0x6dcba538 0x92345ac7 0x6dcba538
// input: 0x92345ac7 0 33
// expect: 0x92345ac7 0x6dcba538 0x92345ac7 0x6dcba538
// input: 0x92345ac7 0 -1
// expect: 0x92345ac7 0x6dcba538 0x92345ac7 0x6dcba538
// input: 0x92345ac7 1 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 1 1
// expect: 1 0x92345ac5 1 0x92345ac5
// input: 0x92345ac7 1 12
// expect: 0xd63 0x92344a71 0xd63 0x92344a71
// input: 0x92345ac7 1 31
// expect: 0x491a2d63 0xdb974a71 0x491a2d63 0xdb974a71
// input: 0x92345ac7 1 32
// expect: 0x491a2d63 0xdb974a71 0x491a2d63 0xdb974a71
// input: 0x92345ac7 1 33
// expect: 0x491a2d63 0xdb974a71 0x491a2d63 0xdb974a71
// input: 0x92345ac7 1 -1
// expect: 0x491a2d63 0xdb974a71 0x491a2d63 0xdb974a71
// input: 0x92345ac7 12 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 12 1
// expect: 1 0x92344ac7 1 0x92344ac7
// input: 0x92345ac7 12 12
// expect: 837 0x92538ac7 837 0x92538ac7
// input: 0x92345ac7 12 31
// expect: 0x92345 0xba538ac7 0x92345 0xba538ac7
// input: 0x92345ac7 12 32
// expect: 0x92345 0xba538ac7 0x92345 0xba538ac7
// input: 0x92345ac7 12 33
// expect: 0x92345 0xba538ac7 0x92345 0xba538ac7
// input: 0x92345ac7 12 -1
// expect: 0x92345 0xba538ac7 0x92345 0xba538ac7
// input: 0x92345ac7 31 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 31 1
// expect: 1 0x12345ac7 1 0x12345ac7
// input: 0x92345ac7 31 12
// expect: 1 0x12345ac7 1 0x12345ac7
// input: 0x92345ac7 31 31
// expect: 1 0x12345ac7 1 0x12345ac7
// input: 0x92345ac7 31 32
// expect: 1 0x12345ac7 1 0x12345ac7
// input: 0x92345ac7 31 33
// expect: 1 0x12345ac7 1 0x12345ac7
// input: 0x92345ac7 31 -1
// expect: 1 0x12345ac7 1 0x12345ac7
// input: 0x92345ac7 32 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 32 1
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 32 12
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 32 31
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 32 32
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 32 33
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 32 -1
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 1
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 12
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 31
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 32
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 33
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 33 -1
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 0
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 1
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 12
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 31
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 32
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 33
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x92345ac7 -1 -1
// expect: 0 0x92345ac7 0 0x92345ac7
// input: 0x6dcba538 0 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 0 1
// expect: 0 0x6dcba539 0 0x6dcba539
// input: 0x6dcba538 0 12
// expect: 0x538 0x6dcbaac7 0x538 0x6dcbaac7
// input: 0x6dcba538 0 31
// expect: 0x6dcba538 0x12345ac7 0x6dcba538 0x12345ac7
// input: 0x6dcba538 0 32
// expect: 0x6dcba538 0x92345ac7 0x6dcba538 0x92345ac7
// input: 0x6dcba538 0 33
// expect: 0x6dcba538 0x92345ac7 0x6dcba538 0x92345ac7
// input: 0x6dcba538 0 -1
// expect: 0x6dcba538 0x92345ac7 0x6dcba538 0x92345ac7
// input: 0x6dcba538 1 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 1 1
// expect: 0 0x6dcba53a 0 0x6dcba53a
// input: 0x6dcba538 1 12
// expect: 668 0x6dcbb58e 668 0x6dcbb58e
// input: 0x6dcba538 1 31
// expect: 0x36e5d29c 0x2468b58e 0x36e5d29c 0x2468b58e
// input: 0x6dcba538 1 32
// expect: 0x36e5d29c 0x2468b58e 0x36e5d29c 0x2468b58e
// input: 0x6dcba538 1 33
// expect: 0x36e5d29c 0x2468b58e 0x36e5d29c 0x2468b58e
// input: 0x6dcba538 1 -1
// expect: 0x36e5d29c 0x2468b58e 0x36e5d29c 0x2468b58e
// input: 0x6dcba538 12 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 12 1
// expect: 0 0x6dcbb538 0 0x6dcbb538
// input: 0x6dcba538 12 12
// expect: 0xcba 0x6dac7538 0xcba 0x6dac7538
// input: 0x6dcba538 12 31
// expect: 0x6dcba 0x45ac7538 0x6dcba 0x45ac7538
// input: 0x6dcba538 12 32
// expect: 0x6dcba 0x45ac7538 0x6dcba 0x45ac7538
// input: 0x6dcba538 12 33
// expect: 0x6dcba 0x45ac7538 0x6dcba 0x45ac7538
// input: 0x6dcba538 12 -1
// expect: 0x6dcba 0x45ac7538 0x6dcba 0x45ac7538
// input: 0x6dcba538 31 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 31 1
// expect: 0 0xedcba538 0 0xedcba538
// input: 0x6dcba538 31 12
// expect: 0 0xedcba538 0 0xedcba538
// input: 0x6dcba538 31 31
// expect: 0 0xedcba538 0 0xedcba538
// input: 0x6dcba538 31 32
// expect: 0 0xedcba538 0 0xedcba538
// input: 0x6dcba538 31 33
// expect: 0 0xedcba538 0 0xedcba538
// input: 0x6dcba538 31 -1
// expect: 0 0xedcba538 0 0xedcba538
// input: 0x6dcba538 32 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 32 1
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 32 12
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 32 31
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 32 32
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 32 33
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 32 -1
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 1
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 12
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 31
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 32
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 33
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 33 -1
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 0
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 1
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 12
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 31
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 32
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 33
// expect: 0 0x6dcba538 0 0x6dcba538
// input: 0x6dcba538 -1 -1
// expect: 0 0x6dcba538 0 0x6dcba538
struct Operands {
    a: u32,
    offset: u32,
    count: u32,
}
struct Results {
    extracted: u32,
    inserted: u32,
    extracted_in_vector: u32,
    inserted_in_vector: u32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let offset = src[row].offset;
        let count = src[row].count;
        out[row].extracted = extractBits(a, offset, count);
        out[row].inserted = insertBits(a, ~a, offset, count);
    }
    let before = select(row - 1u, 97u, row == 0u);
    let after = select(row + 1u, 0u, row == 97u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let offset = src[row].offset;
        let count = src[row].count;
        out[row].extracted_in_vector = (extractBits(a, offset, count)).y;
        out[row].inserted_in_vector = (insertBits(a, ~a, offset, count)).y;
    }
}
