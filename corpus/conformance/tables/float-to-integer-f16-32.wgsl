// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: float-to-integer
// workgroups: 9 1 1
// input: 0
// expect: 0 0 0 0
// input: 0x3a00
// expect: 0 0 0 0
// input: 0x3c00
// expect: 1 1 1 1
// input: 0x43c0
// expect: 3 3 3 3
// input: 0x7bff
// expect: 0xffe0 0xffe0 0xffe0 0xffe0
// input: 0xba00
// expect: 0 0 0 0
// input: 0xbc00
// expect: -1 0 -1 0
// input: 0xc3c0
// expect: -3 0 -3 0
// input: 0xfbff
// expect: 0xffff0020 0 0xffff0020 0
enable f16;
struct Operands {
    @size(4) a: f16,
}
struct Results {
    to_i32: i32,
    to_u32: u32,
    to_i32_in_vector: i32,
    to_u32_in_vector: u32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        out[row].to_i32 = i32(a);
        out[row].to_u32 = u32(a);
    }
    let before = select(row - 1u, 8u, row == 0u);
    let after = select(row + 1u, 0u, row == 8u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].to_i32_in_vector = (vec3<i32>(a)).y;
        out[row].to_u32_in_vector = (vec3<u32>(a)).y;
    }
}
