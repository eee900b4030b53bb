// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: integer-conversion
// workgroups: 9 1 1
// input: 0
// expect: 0 0 0 0.0 0 0 0 0.0
// input: 1
// expect: 1 1 1 1.0 1 1 1 1.0
// input: 3
// expect: 3 3 1 3.0 3 3 1 3.0
// input: 7
// expect: 7 7 1 7.0 7 7 1 7.0
// input: 0x7fffffff
// expect: 0x7fffffff 0x7fffffff 1 2147483600.0 0x7fffffff 0x7fffffff 1 2147483600.0
// input: 0x80000000
// expect: 0x80000000 0x80000000 1 2147483600.0 0x80000000 0x80000000 1 2147483600.0
// input: -1
// expect: -1 -1 1 4294967300.0 -1 -1 1 4294967300.0
// input: 0x1000000
// expect: 0x1000000 0x1000000 1 16777216.0 0x1000000 0x1000000 1 16777216.0
// input: 0x1000001
// expect: 0x1000001 0x1000001 1 16777216.0 0x1000001 0x1000001 1 16777216.0
struct Operands {
    a: u32,
}
struct Results {
    to_i32: i32,
    to_u32: u32,
    to_bool: u32,
    to_f32: f32,
    to_i32_in_vector: i32,
    to_u32_in_vector: u32,
    to_bool_in_vector: u32,
    to_f32_in_vector: f32,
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
        out[row].to_bool = u32(bool(a));
        out[row].to_f32 = f32(a);
    }
    let before = select(row - 1u, 8u, row == 0u);
    let after = select(row + 1u, 0u, row == 8u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].to_i32_in_vector = (vec3<i32>(a)).y;
        out[row].to_u32_in_vector = (vec3<u32>(a)).y;
        out[row].to_bool_in_vector = (vec3<u32>(vec3<bool>(a))).y;
        out[row].to_f32_in_vector = (vec3<f32>(a)).y;
    }
}
