// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: float-to-integer
// workgroups: 21 1 1
// input: 0.0
// expect: 0 0 0 0 0 0 0 0
// input: 0.75
// expect: 0 0 0 0 0 0 0 0
// input: 1.0
// expect: 1 0 1 0 1 0 1 0
// input: 3.875
// expect: 3 0 3 0 3 0 3 0
// input: 65504.0
// expect: 0xffe0 0 0xffe0 0 0xffe0 0 0xffe0 0
// input: 9.2233715e18
// expect: 0 0x7fffff80 0 0x7fffff80 0 0x7fffff80 0 0x7fffff80
// input: 1.8446743e19
// expect: 0 0x7fffff80 0 -256 0 0x7fffff80 0 -256
// input: 9.223372e18
// expect: 0 0x7fffff80 0 0x80000000 0 0x7fffff80 0 0x80000000
// input: 1.8446744e19
// expect: 0 0x7fffff80 0 -256 0 0x7fffff80 0 -256
// input: 1.0e20
// expect: 0 0x7fffff80 0 -256 0 0x7fffff80 0 -256
// input: 3.4028235e38
// expect: 0 0x7fffff80 0 -256 0 0x7fffff80 0 -256
// input: -0.75
// expect: 0 0 0 0 0 0 0 0
// input: -1.0
// expect: -1 -1 0 0 -1 -1 0 0
// input: -3.875
// expect: -3 -1 0 0 -3 -1 0 0
// input: -65504.0
// expect: 0xffff0020 -1 0 0 0xffff0020 -1 0 0
// input: -9.2233715e18
// expect: 0 0x80000080 0 0 0 0x80000080 0 0
// input: -1.8446743e19
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: -9.223372e18
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: -1.8446744e19
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: -1.0e20
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: -3.4028235e38
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
struct Operands {
    a: f32,
}
struct Results {
    to_i64: i64,
    to_u64: u64,
    to_i64_in_vector: i64,
    to_u64_in_vector: u64,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        out[row].to_i64 = i64(a);
        out[row].to_u64 = u64(a);
    }
    let before = select(row - 1u, 20u, row == 0u);
    let after = select(row + 1u, 0u, row == 20u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].to_i64_in_vector = (vec3<i64>(a)).y;
        out[row].to_u64_in_vector = (vec3<u64>(a)).y;
    }
}
