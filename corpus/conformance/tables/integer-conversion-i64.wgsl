// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: integer-conversion
// workgroups: 33 1 1
// input: 0 0x80000000 0x80000000 0
// expect: 0 0 0x80000000 -1 0x80000000 0 0 0 0x80000000 -1 0x80000000 0
// input: 0 0x80000000 -1 0
// expect: 0 0 -1 -1 -1 0 0 0 -1 -1 -1 0
// input: 0 0x80000000 5 0
// expect: 0 0 5 0 5 0 0 0 5 0 5 0
// input: 1 0x80000000 0x80000000 0
// expect: 1 1 0x80000000 -1 0x80000000 0 1 1 0x80000000 -1 0x80000000 0
// input: 1 0x80000000 -1 0
// expect: 1 1 -1 -1 -1 0 1 1 -1 -1 -1 0
// input: 1 0x80000000 5 0
// expect: 1 1 5 0 5 0 1 1 5 0 5 0
// input: -7 -1 0x80000000 0
// expect: -7 -7 0x80000000 -1 0x80000000 0 -7 -7 0x80000000 -1 0x80000000 0
// input: -7 -1 -1 0
// expect: -7 -7 -1 -1 -1 0 -7 -7 -1 -1 -1 0
// input: -7 -1 5 0
// expect: -7 -7 5 0 5 0 -7 -7 5 0 5 0
// input: -1 -1 0x80000000 0
// expect: -1 -1 0x80000000 -1 0x80000000 0 -1 -1 0x80000000 -1 0x80000000 0
// input: -1 -1 -1 0
// expect: -1 -1 -1 -1 -1 0 -1 -1 -1 -1 -1 0
// input: -1 -1 5 0
// expect: -1 -1 5 0 5 0 -1 -1 5 0 5 0
// input: 0 0 0x80000000 0
// expect: 0 0 0x80000000 -1 0x80000000 0 0 0 0x80000000 -1 0x80000000 0
// input: 0 0 -1 0
// expect: 0 0 -1 -1 -1 0 0 0 -1 -1 -1 0
// input: 0 0 5 0
// expect: 0 0 5 0 5 0 0 0 5 0 5 0
// input: 1 0 0x80000000 0
// expect: 1 1 0x80000000 -1 0x80000000 0 1 1 0x80000000 -1 0x80000000 0
// input: 1 0 -1 0
// expect: 1 1 -1 -1 -1 0 1 1 -1 -1 -1 0
// input: 1 0 5 0
// expect: 1 1 5 0 5 0 1 1 5 0 5 0
// input: 3 0 0x80000000 0
// expect: 3 3 0x80000000 -1 0x80000000 0 3 3 0x80000000 -1 0x80000000 0
// input: 3 0 -1 0
// expect: 3 3 -1 -1 -1 0 3 3 -1 -1 -1 0
// input: 3 0 5 0
// expect: 3 3 5 0 5 0 3 3 5 0 5 0
// input: -1 0x7fffffff 0x80000000 0
// expect: -1 -1 0x80000000 -1 0x80000000 0 -1 -1 0x80000000 -1 0x80000000 0
// input: -1 0x7fffffff -1 0
// expect: -1 -1 -1 -1 -1 0 -1 -1 -1 -1 -1 0
// input: -1 0x7fffffff 5 0
// expect: -1 -1 5 0 5 0 -1 -1 5 0 5 0
// input: 0x80000000 0 0x80000000 0
// expect: 0x80000000 0x80000000 0x80000000 -1 0x80000000 0 0x80000000 0x80000000 0x80000000 -1 0x80000000 0
// input: 0x80000000 0 -1 0
// expect: 0x80000000 0x80000000 -1 -1 -1 0 0x80000000 0x80000000 -1 -1 -1 0
// input: 0x80000000 0 5 0
// expect: 0x80000000 0x80000000 5 0 5 0 0x80000000 0x80000000 5 0 5 0
// input: 0 1 0x80000000 0
// expect: 0 0 0x80000000 -1 0x80000000 0 0 0 0x80000000 -1 0x80000000 0
// input: 0 1 -1 0
// expect: 0 0 -1 -1 -1 0 0 0 -1 -1 -1 0
// input: 0 1 5 0
// expect: 0 0 5 0 5 0 0 0 5 0 5 0
// input: -1 0 0x80000000 0
// expect: -1 -1 0x80000000 -1 0x80000000 0 -1 -1 0x80000000 -1 0x80000000 0
// input: -1 0 -1 0
// expect: -1 -1 -1 -1 -1 0 -1 -1 -1 -1 -1 0
// input: -1 0 5 0
// expect: -1 -1 5 0 5 0 -1 -1 5 0 5 0
struct Operands {
    a: i64,
    b: i32,
}
struct Results {
    narrowed: i32,
    narrowed_unsigned: u32,
    widened: i64,
    widened_unsigned: i64,
    narrowed_in_vector: i32,
    narrowed_unsigned_in_vector: u32,
    widened_in_vector: i64,
    widened_unsigned_in_vector: i64,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let b = src[row].b;
        out[row].narrowed = i32(a);
        out[row].narrowed_unsigned = u32(a);
        out[row].widened = i64(b);
        out[row].widened_unsigned = i64(u32(b));
    }
    let before = select(row - 1u, 32u, row == 0u);
    let after = select(row + 1u, 0u, row == 32u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let b = vec3(src[before].b, src[row].b, src[after].b);
        out[row].narrowed_in_vector = (vec3<i32>(a)).y;
        out[row].narrowed_unsigned_in_vector = (vec3<u32>(a)).y;
        out[row].widened_in_vector = (vec3<i64>(b)).y;
        out[row].widened_unsigned_in_vector = (vec3<i64>(vec3<u32>(b))).y;
    }
}
