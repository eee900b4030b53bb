// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: shift
// workgroups: 42 1 1
// input: 0 0
// expect: 0 0 0 0
// input: 0 1
// expect: 0 0 0 0
// input: 0 31
// expect: 0 0 0 0
// input: 0 32
// expect: 0 0 0 0
// input: 0 33
// expect: 0 0 0 0
// input: 0 -1
// expect: 0 0 0 0
// input: 1 0
// expect: 1 1 1 1
// input: 1 1
// expect: 2 0 2 0
// input: 1 31
// expect: 0x80000000 0 0x80000000 0
// input: 1 32
// expect: 1 1 1 1
// input: 1 33
// expect: 2 0 2 0
// input: 1 -1
// expect: 0x80000000 0 0x80000000 0
// input: 3 0
// expect: 3 3 3 3
// input: 3 1
// expect: 6 1 6 1
// input: 3 31
// expect: 0x80000000 0 0x80000000 0
// input: 3 32
// expect: 3 3 3 3
// input: 3 33
// expect: 6 1 6 1
// input: 3 -1
// expect: 0x80000000 0 0x80000000 0
// input: 7 0
// expect: 7 7 7 7
// input: 7 1
// expect: 14 3 14 3
// input: 7 31
// expect: 0x80000000 0 0x80000000 0
// input: 7 32
// expect: 7 7 7 7
// input: 7 33
// expect: 14 3 14 3
// input: 7 -1
// expect: 0x80000000 0 0x80000000 0
// input: 0x7fffffff 0
// expect: 0x7fffffff 0x7fffffff 0x7fffffff 0x7fffffff
// input: 0x7fffffff 1
// expect: -2 0x3fffffff -2 0x3fffffff
// input: 0x7fffffff 31
// expect: 0x80000000 0 0x80000000 0
// input: 0x7fffffff 32
// expect: 0x7fffffff 0x7fffffff 0x7fffffff 0x7fffffff
// input: 0x7fffffff 33
// expect: -2 0x3fffffff -2 0x3fffffff
// input: 0x7fffffff -1
// expect: 0x80000000 0 0x80000000 0
// input: 0x80000000 0
// expect: 0x80000000 0x80000000 0x80000000 0x80000000
// input: 0x80000000 1
// expect: 0 0x40000000 0 0x40000000
// input: 0x80000000 31
// expect: 0 1 0 1
// input: 0x80000000 32
// expect: 0x80000000 0x80000000 0x80000000 0x80000000
// input: 0x80000000 33
// expect: 0 0x40000000 0 0x40000000
// input: 0x80000000 -1
// expect: 0 1 0 1
// input: -1 0
// expect: -1 -1 -1 -1
// input: -1 1
// expect: -2 0x7fffffff -2 0x7fffffff
// input: -1 31
// expect: 0x80000000 1 0x80000000 1
// input: -1 32
// expect: -1 -1 -1 -1
// input: -1 33
// expect: -2 0x7fffffff -2 0x7fffffff
// input: -1 -1
// expect: 0x80000000 1 0x80000000 1
struct Operands {
    a: u32,
    by: u32,
}
struct Results {
    left: u32,
    right: u32,
    left_in_vector: u32,
    right_in_vector: u32,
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
    let before = select(row - 1u, 41u, row == 0u);
    let after = select(row + 1u, 0u, row == 41u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let by = vec3(src[before].by, src[row].by, src[after].by);
        out[row].left_in_vector = (a << by).y;
        out[row].right_in_vector = (a >> by).y;
    }
}
