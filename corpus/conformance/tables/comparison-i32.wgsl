// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: comparison
// workgroups: 64 1 1
// input: 0x80000000 0x80000000
// expect: 0 1 1 0x80000000 0x80000000 0x80000000 0 1 1 0x80000000 0x80000000 0x80000000
// input: 0x80000000 0x80000001
// expect: 1 0 0 0x80000000 0x80000001 0x80000001 1 0 0 0x80000000 0x80000001 0x80000001
// input: 0x80000000 -7
// expect: 1 0 0 0x80000000 -7 -7 1 0 0 0x80000000 -7 -7
// input: 0x80000000 -1
// expect: 1 0 0 0x80000000 -1 -1 1 0 0 0x80000000 -1 -1
// input: 0x80000000 0
// expect: 1 0 0 0x80000000 0 0 1 0 0 0x80000000 0 0
// input: 0x80000000 1
// expect: 1 0 0 0x80000000 1 1 1 0 0 0x80000000 1 1
// input: 0x80000000 3
// expect: 1 0 0 0x80000000 3 2 1 0 0 0x80000000 3 2
// input: 0x80000000 0x7fffffff
// expect: 1 0 0 0x80000000 0x7fffffff 2 1 0 0 0x80000000 0x7fffffff 2
// input: 0x80000001 0x80000000
// expect: 0 1 0 0x80000000 0x80000001 0x80000000 0 1 0 0x80000000 0x80000001 0x80000000
// input: 0x80000001 0x80000001
// expect: 0 1 1 0x80000001 0x80000001 0x80000001 0 1 1 0x80000001 0x80000001 0x80000001
// input: 0x80000001 -7
// expect: 1 0 0 0x80000001 -7 -7 1 0 0 0x80000001 -7 -7
// input: 0x80000001 -1
// expect: 1 0 0 0x80000001 -1 -1 1 0 0 0x80000001 -1 -1
// input: 0x80000001 0
// expect: 1 0 0 0x80000001 0 0 1 0 0 0x80000001 0 0
// input: 0x80000001 1
// expect: 1 0 0 0x80000001 1 1 1 0 0 0x80000001 1 1
// input: 0x80000001 3
// expect: 1 0 0 0x80000001 3 2 1 0 0 0x80000001 3 2
// input: 0x80000001 0x7fffffff
// expect: 1 0 0 0x80000001 0x7fffffff 2 1 0 0 0x80000001 0x7fffffff 2
// input: -7 0x80000000
// expect: 0 1 0 0x80000000 -7 0x80000000 0 1 0 0x80000000 -7 0x80000000
// input: -7 0x80000001
// expect: 0 1 0 0x80000001 -7 0x80000001 0 1 0 0x80000001 -7 0x80000001
// input: -7 -7
// expect: 0 1 1 -7 -7 -7 0 1 1 -7 -7 -7
// input: -7 -1
// expect: 1 0 0 -7 -1 -1 1 0 0 -7 -1 -1
// input: -7 0
// expect: 1 0 0 -7 0 0 1 0 0 -7 0 0
// input: -7 1
// expect: 1 0 0 -7 1 1 1 0 0 -7 1 1
// input: -7 3
// expect: 1 0 0 -7 3 2 1 0 0 -7 3 2
// input: -7 0x7fffffff
// expect: 1 0 0 -7 0x7fffffff 2 1 0 0 -7 0x7fffffff 2
// input: -1 0x80000000
// expect: 0 1 0 0x80000000 -1 0x80000000 0 1 0 0x80000000 -1 0x80000000
// input: -1 0x80000001
// expect: 0 1 0 0x80000001 -1 0x80000001 0 1 0 0x80000001 -1 0x80000001
// input: -1 -7
// expect: 0 1 0 -7 -1 -7 0 1 0 -7 -1 -7
// input: -1 -1
// expect: 0 1 1 -1 -1 -1 0 1 1 -1 -1 -1
// input: -1 0
// expect: 1 0 0 -1 0 0 1 0 0 -1 0 0
// input: -1 1
// expect: 1 0 0 -1 1 1 1 0 0 -1 1 1
// input: -1 3
// expect: 1 0 0 -1 3 2 1 0 0 -1 3 2
// input: -1 0x7fffffff
// expect: 1 0 0 -1 0x7fffffff 2 1 0 0 -1 0x7fffffff 2
// input: 0 0x80000000
// expect: 0 1 0 0x80000000 0 0x80000000 0 1 0 0x80000000 0 0x80000000
// input: 0 0x80000001
// expect: 0 1 0 0x80000001 0 0x80000001 0 1 0 0x80000001 0 0x80000001
// input: 0 -7
// expect: 0 1 0 -7 0 -7 0 1 0 -7 0 -7
// input: 0 -1
// expect: 0 1 0 -1 0 -1 0 1 0 -1 0 -1
// input: 0 0
// expect: 0 1 1 0 0 0 0 1 1 0 0 0
// input: 0 1
// expect: 1 0 0 0 1 1 1 0 0 0 1 1
// input: 0 3
// expect: 1 0 0 0 3 2 1 0 0 0 3 2
// input: 0 0x7fffffff
// expect: 1 0 0 0 0x7fffffff 2 1 0 0 0 0x7fffffff 2
// input: 1 0x80000000
// expect: 0 1 0 0x80000000 1 0x80000000 0 1 0 0x80000000 1 0x80000000
// input: 1 0x80000001
// expect: 0 1 0 0x80000001 1 0x80000001 0 1 0 0x80000001 1 0x80000001
// input: 1 -7
// expect: 0 1 0 -7 1 -7 0 1 0 -7 1 -7
// input: 1 -1
// expect: 0 1 0 -1 1 -1 0 1 0 -1 1 -1
// input: 1 0
// expect: 0 1 0 0 1 0 0 1 0 0 1 0
// input: 1 1
// expect: 0 1 1 1 1 1 0 1 1 1 1 1
// input: 1 3
// expect: 1 0 0 1 3 2 1 0 0 1 3 2
// input: 1 0x7fffffff
// expect: 1 0 0 1 0x7fffffff 2 1 0 0 1 0x7fffffff 2
// input: 3 0x80000000
// expect: 0 1 0 0x80000000 3 0x80000000 0 1 0 0x80000000 3 0x80000000
// input: 3 0x80000001
// expect: 0 1 0 0x80000001 3 0x80000001 0 1 0 0x80000001 3 0x80000001
// input: 3 -7
// expect: 0 1 0 -7 3 -7 0 1 0 -7 3 -7
// input: 3 -1
// expect: 0 1 0 -1 3 -1 0 1 0 -1 3 -1
// input: 3 0
// expect: 0 1 0 0 3 0 0 1 0 0 3 0
// input: 3 1
// expect: 0 1 0 1 3 1 0 1 0 1 3 1
// input: 3 3
// expect: 0 1 1 3 3 3 0 1 1 3 3 3
// input: 3 0x7fffffff
// expect: 1 0 0 3 0x7fffffff 3 1 0 0 3 0x7fffffff 3
// input: 0x7fffffff 0x80000000
// expect: 0 1 0 0x80000000 0x7fffffff 0x80000000 0 1 0 0x80000000 0x7fffffff 0x80000000
// input: 0x7fffffff 0x80000001
// expect: 0 1 0 0x80000001 0x7fffffff 0x80000001 0 1 0 0x80000001 0x7fffffff 0x80000001
// input: 0x7fffffff -7
// expect: 0 1 0 -7 0x7fffffff -7 0 1 0 -7 0x7fffffff -7
// input: 0x7fffffff -1
// expect: 0 1 0 -1 0x7fffffff -1 0 1 0 -1 0x7fffffff -1
// input: 0x7fffffff 0
// expect: 0 1 0 0 0x7fffffff 0 0 1 0 0 0x7fffffff 0
// input: 0x7fffffff 1
// expect: 0 1 0 1 0x7fffffff 1 0 1 0 1 0x7fffffff 1
// input: 0x7fffffff 3
// expect: 0 1 0 3 0x7fffffff 3 0 1 0 3 0x7fffffff 3
// input: 0x7fffffff 0x7fffffff
// expect: 0 1 1 0x7fffffff 0x7fffffff 0x7fffffff 0 1 1 0x7fffffff 0x7fffffff 0x7fffffff
struct Operands {
    a: i32,
    b: i32,
}
struct Results {
    less: u32,
    at_least: u32,
    same: u32,
    least: i32,
    most: i32,
    clamped: i32,
    less_in_vector: u32,
    at_least_in_vector: u32,
    same_in_vector: u32,
    least_in_vector: i32,
    most_in_vector: i32,
    clamped_in_vector: i32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let b = src[row].b;
        out[row].less = u32(a < b);
        out[row].at_least = u32(a >= b);
        out[row].same = u32(a == b);
        out[row].least = min(a, b);
        out[row].most = max(a, b);
        out[row].clamped = clamp(i32(2), a, b);
    }
    let before = select(row - 1u, 63u, row == 0u);
    let after = select(row + 1u, 0u, row == 63u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let b = vec3(src[before].b, src[row].b, src[after].b);
        out[row].less_in_vector = (vec3<u32>(a < b)).y;
        out[row].at_least_in_vector = (vec3<u32>(a >= b)).y;
        out[row].same_in_vector = (vec3<u32>(a == b)).y;
        out[row].least_in_vector = (min(a, b)).y;
        out[row].most_in_vector = (max(a, b)).y;
        out[row].clamped_in_vector = (clamp(vec3<i32>(2), a, b)).y;
    }
}
