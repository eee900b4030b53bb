// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: shift
// workgroups: 48 1 1
// input: 0 0x80000000 0 0
// expect: 0 0x80000000 0 0x80000000 0 0x80000000 0 0x80000000
// input: 0 0x80000000 1 0
// expect: 0 0 0 0xc0000000 0 0 0 0xc0000000
// input: 0 0x80000000 63 0
// expect: 0 0 -1 -1 0 0 -1 -1
// input: 0 0x80000000 64 0
// expect: 0 0x80000000 0 0x80000000 0 0x80000000 0 0x80000000
// input: 0 0x80000000 65 0
// expect: 0 0 0 0xc0000000 0 0 0 0xc0000000
// input: 0 0x80000000 -1 0
// expect: 0 0 -1 -1 0 0 -1 -1
// input: 1 0x80000000 0 0
// expect: 1 0x80000000 1 0x80000000 1 0x80000000 1 0x80000000
// input: 1 0x80000000 1 0
// expect: 2 0 0 0xc0000000 2 0 0 0xc0000000
// input: 1 0x80000000 63 0
// expect: 0 0x80000000 -1 -1 0 0x80000000 -1 -1
// input: 1 0x80000000 64 0
// expect: 1 0x80000000 1 0x80000000 1 0x80000000 1 0x80000000
// input: 1 0x80000000 65 0
// expect: 2 0 0 0xc0000000 2 0 0 0xc0000000
// input: 1 0x80000000 -1 0
// expect: 0 0x80000000 -1 -1 0 0x80000000 -1 -1
// input: -7 -1 0 0
// expect: -7 -1 -7 -1 -7 -1 -7 -1
// input: -7 -1 1 0
// expect: -14 -1 -4 -1 -14 -1 -4 -1
// input: -7 -1 63 0
// expect: 0 0x80000000 -1 -1 0 0x80000000 -1 -1
// input: -7 -1 64 0
// expect: -7 -1 -7 -1 -7 -1 -7 -1
// input: -7 -1 65 0
// expect: -14 -1 -4 -1 -14 -1 -4 -1
// input: -7 -1 -1 0
// expect: 0 0x80000000 -1 -1 0 0x80000000 -1 -1
// input: -1 -1 0 0
// expect: -1 -1 -1 -1 -1 -1 -1 -1
// input: -1 -1 1 0
// expect: -2 -1 -1 -1 -2 -1 -1 -1
// input: -1 -1 63 0
// expect: 0 0x80000000 -1 -1 0 0x80000000 -1 -1
// input: -1 -1 64 0
// expect: -1 -1 -1 -1 -1 -1 -1 -1
// input: -1 -1 65 0
// expect: -2 -1 -1 -1 -2 -1 -1 -1
// input: -1 -1 -1 0
// expect: 0 0x80000000 -1 -1 0 0x80000000 -1 -1
// input: 0 0 0 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 1 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 63 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 64 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 65 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 -1 0
// expect: 0 0 0 0 0 0 0 0
// input: 1 0 0 0
// expect: 1 0 1 0 1 0 1 0
// input: 1 0 1 0
// expect: 2 0 0 0 2 0 0 0
// input: 1 0 63 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: 1 0 64 0
// expect: 1 0 1 0 1 0 1 0
// input: 1 0 65 0
// expect: 2 0 0 0 2 0 0 0
// input: 1 0 -1 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: 3 0 0 0
// expect: 3 0 3 0 3 0 3 0
// input: 3 0 1 0
// expect: 6 0 1 0 6 0 1 0
// input: 3 0 63 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: 3 0 64 0
// expect: 3 0 3 0 3 0 3 0
// input: 3 0 65 0
// expect: 6 0 1 0 6 0 1 0
// input: 3 0 -1 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: -1 0x7fffffff 0 0
// expect: -1 0x7fffffff -1 0x7fffffff -1 0x7fffffff -1 0x7fffffff
// input: -1 0x7fffffff 1 0
// expect: -2 -1 -1 0x3fffffff -2 -1 -1 0x3fffffff
// input: -1 0x7fffffff 63 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: -1 0x7fffffff 64 0
// expect: -1 0x7fffffff -1 0x7fffffff -1 0x7fffffff -1 0x7fffffff
// input: -1 0x7fffffff 65 0
// expect: -2 -1 -1 0x3fffffff -2 -1 -1 0x3fffffff
// input: -1 0x7fffffff -1 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
struct Operands {
    a: i64,
    by: u32,
}
struct Results {
    left: i64,
    right: i64,
    left_in_vector: i64,
    right_in_vector: i64,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let by = src[row].by;
        out[row].left = a << by;
        out[row].right = a >> by;
    }
    let before = select(row - 1u, 47u, row == 0u);
    let after = select(row + 1u, 0u, row == 47u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let by = vec3(src[before].by, src[row].by, src[after].by);
        out[row].left_in_vector = (a << by).y;
        out[row].right_in_vector = (a >> by).y;
    }
}
