// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: wrapping
// workgroups: 64 1 1
// input: 0x80000000 0x80000000
// expect: 0 0 0 0x80000000 0x80000000 -1 0 0 0 0x80000000 0x80000000 -1
// input: 0x80000000 0x80000001
// expect: 1 -1 0x80000000 0x80000000 0x80000000 -1 1 -1 0x80000000 0x80000000 0x80000000 -1
// input: 0x80000000 -7
// expect: 0x7ffffff9 0x80000007 0x80000000 0x80000000 0x80000000 -1 0x7ffffff9 0x80000007 0x80000000 0x80000000 0x80000000 -1
// input: 0x80000000 -1
// expect: 0x7fffffff 0x80000001 0x80000000 0x80000000 0x80000000 -1 0x7fffffff 0x80000001 0x80000000 0x80000000 0x80000000 -1
// input: 0x80000000 0
// expect: 0x80000000 0x80000000 0 0x80000000 0x80000000 -1 0x80000000 0x80000000 0 0x80000000 0x80000000 -1
// input: 0x80000000 1
// expect: 0x80000001 0x7fffffff 0x80000000 0x80000000 0x80000000 -1 0x80000001 0x7fffffff 0x80000000 0x80000000 0x80000000 -1
// input: 0x80000000 3
// expect: 0x80000003 0x7ffffffd 0x80000000 0x80000000 0x80000000 -1 0x80000003 0x7ffffffd 0x80000000 0x80000000 0x80000000 -1
// input: 0x80000000 0x7fffffff
// expect: -1 1 0x80000000 0x80000000 0x80000000 -1 -1 1 0x80000000 0x80000000 0x80000000 -1
// input: 0x80000001 0x80000000
// expect: 1 1 0x80000000 0x7fffffff 0x7fffffff -1 1 1 0x80000000 0x7fffffff 0x7fffffff -1
// input: 0x80000001 0x80000001
// expect: 2 0 1 0x7fffffff 0x7fffffff -1 2 0 1 0x7fffffff 0x7fffffff -1
// input: 0x80000001 -7
// expect: 0x7ffffffa 0x80000008 0x7ffffff9 0x7fffffff 0x7fffffff -1 0x7ffffffa 0x80000008 0x7ffffff9 0x7fffffff 0x7fffffff -1
// input: 0x80000001 -1
// expect: 0x80000000 0x80000002 0x7fffffff 0x7fffffff 0x7fffffff -1 0x80000000 0x80000002 0x7fffffff 0x7fffffff 0x7fffffff -1
// input: 0x80000001 0
// expect: 0x80000001 0x80000001 0 0x7fffffff 0x7fffffff -1 0x80000001 0x80000001 0 0x7fffffff 0x7fffffff -1
// input: 0x80000001 1
// expect: 0x80000002 0x80000000 0x80000001 0x7fffffff 0x7fffffff -1 0x80000002 0x80000000 0x80000001 0x7fffffff 0x7fffffff -1
// input: 0x80000001 3
// expect: 0x80000004 0x7ffffffe 0x80000003 0x7fffffff 0x7fffffff -1 0x80000004 0x7ffffffe 0x80000003 0x7fffffff 0x7fffffff -1
// input: 0x80000001 0x7fffffff
// expect: 0 2 -1 0x7fffffff 0x7fffffff -1 0 2 -1 0x7fffffff 0x7fffffff -1
// input: -7 0x80000000
// expect: 0x7ffffff9 0x7ffffff9 0x80000000 7 7 -1 0x7ffffff9 0x7ffffff9 0x80000000 7 7 -1
// input: -7 0x80000001
// expect: 0x7ffffffa 0x7ffffff8 0x7ffffff9 7 7 -1 0x7ffffffa 0x7ffffff8 0x7ffffff9 7 7 -1
// input: -7 -7
// expect: -14 0 49 7 7 -1 -14 0 49 7 7 -1
// input: -7 -1
// expect: -8 -6 7 7 7 -1 -8 -6 7 7 7 -1
// input: -7 0
// expect: -7 -7 0 7 7 -1 -7 -7 0 7 7 -1
// input: -7 1
// expect: -6 -8 -7 7 7 -1 -6 -8 -7 7 7 -1
// input: -7 3
// expect: -4 -10 -21 7 7 -1 -4 -10 -21 7 7 -1
// input: -7 0x7fffffff
// expect: 0x7ffffff8 0x7ffffffa 0x80000007 7 7 -1 0x7ffffff8 0x7ffffffa 0x80000007 7 7 -1
// input: -1 0x80000000
// expect: 0x7fffffff 0x7fffffff 0x80000000 1 1 -1 0x7fffffff 0x7fffffff 0x80000000 1 1 -1
// input: -1 0x80000001
// expect: 0x80000000 0x7ffffffe 0x7fffffff 1 1 -1 0x80000000 0x7ffffffe 0x7fffffff 1 1 -1
// input: -1 -7
// expect: -8 6 7 1 1 -1 -8 6 7 1 1 -1
// input: -1 -1
// expect: -2 0 1 1 1 -1 -2 0 1 1 1 -1
// input: -1 0
// expect: -1 -1 0 1 1 -1 -1 -1 0 1 1 -1
// input: -1 1
// expect: 0 -2 -1 1 1 -1 0 -2 -1 1 1 -1
// input: -1 3
// expect: 2 -4 -3 1 1 -1 2 -4 -3 1 1 -1
// input: -1 0x7fffffff
// expect: 0x7ffffffe 0x80000000 0x80000001 1 1 -1 0x7ffffffe 0x80000000 0x80000001 1 1 -1
// input: 0 0x80000000
// expect: 0x80000000 0x80000000 0 0 0 0 0x80000000 0x80000000 0 0 0 0
// input: 0 0x80000001
// expect: 0x80000001 0x7fffffff 0 0 0 0 0x80000001 0x7fffffff 0 0 0 0
// input: 0 -7
// expect: -7 7 0 0 0 0 -7 7 0 0 0 0
// input: 0 -1
// expect: -1 1 0 0 0 0 -1 1 0 0 0 0
// input: 0 0
// expect: 0 0 0 0 0 0 0 0 0 0 0 0
// input: 0 1
// expect: 1 -1 0 0 0 0 1 -1 0 0 0 0
// input: 0 3
// expect: 3 -3 0 0 0 0 3 -3 0 0 0 0
// input: 0 0x7fffffff
// expect: 0x7fffffff 0x80000001 0 0 0 0 0x7fffffff 0x80000001 0 0 0 0
// input: 1 0x80000000
// expect: 0x80000001 0x80000001 0x80000000 -1 1 1 0x80000001 0x80000001 0x80000000 -1 1 1
// input: 1 0x80000001
// expect: 0x80000002 0x80000000 0x80000001 -1 1 1 0x80000002 0x80000000 0x80000001 -1 1 1
// input: 1 -7
// expect: -6 8 -7 -1 1 1 -6 8 -7 -1 1 1
// input: 1 -1
// expect: 0 2 -1 -1 1 1 0 2 -1 -1 1 1
// input: 1 0
// expect: 1 1 0 -1 1 1 1 1 0 -1 1 1
// input: 1 1
// expect: 2 0 1 -1 1 1 2 0 1 -1 1 1
// input: 1 3
// expect: 4 -2 3 -1 1 1 4 -2 3 -1 1 1
// input: 1 0x7fffffff
// expect: 0x80000000 0x80000002 0x7fffffff -1 1 1 0x80000000 0x80000002 0x7fffffff -1 1 1
// input: 3 0x80000000
// expect: 0x80000003 0x80000003 0x80000000 -3 3 1 0x80000003 0x80000003 0x80000000 -3 3 1
// input: 3 0x80000001
// expect: 0x80000004 0x80000002 0x80000003 -3 3 1 0x80000004 0x80000002 0x80000003 -3 3 1
// input: 3 -7
// expect: -4 10 -21 -3 3 1 -4 10 -21 -3 3 1
// input: 3 -1
// expect: 2 4 -3 -3 3 1 2 4 -3 -3 3 1
// input: 3 0
// expect: 3 3 0 -3 3 1 3 3 0 -3 3 1
// input: 3 1
// expect: 4 2 3 -3 3 1 4 2 3 -3 3 1
// input: 3 3
// expect: 6 0 9 -3 3 1 6 0 9 -3 3 1
// input: 3 0x7fffffff
// expect: 0x80000002 0x80000004 0x7ffffffd -3 3 1 0x80000002 0x80000004 0x7ffffffd -3 3 1
// input: 0x7fffffff 0x80000000
// expect: -1 -1 0x80000000 0x80000001 0x7fffffff 1 -1 -1 0x80000000 0x80000001 0x7fffffff 1
// input: 0x7fffffff 0x80000001
// expect: 0 -2 -1 0x80000001 0x7fffffff 1 0 -2 -1 0x80000001 0x7fffffff 1
// input: 0x7fffffff -7
// expect: 0x7ffffff8 0x80000006 0x80000007 0x80000001 0x7fffffff 1 0x7ffffff8 0x80000006 0x80000007 0x80000001 0x7fffffff 1
// input: 0x7fffffff -1
// expect: 0x7ffffffe 0x80000000 0x80000001 0x80000001 0x7fffffff 1 0x7ffffffe 0x80000000 0x80000001 0x80000001 0x7fffffff 1
// input: 0x7fffffff 0
// expect: 0x7fffffff 0x7fffffff 0 0x80000001 0x7fffffff 1 0x7fffffff 0x7fffffff 0 0x80000001 0x7fffffff 1
// input: 0x7fffffff 1
// expect: 0x80000000 0x7ffffffe 0x7fffffff 0x80000001 0x7fffffff 1 0x80000000 0x7ffffffe 0x7fffffff 0x80000001 0x7fffffff 1
// input: 0x7fffffff 3
// expect: 0x80000002 0x7ffffffc 0x7ffffffd 0x80000001 0x7fffffff 1 0x80000002 0x7ffffffc 0x7ffffffd 0x80000001 0x7fffffff 1
// input: 0x7fffffff 0x7fffffff
// expect: -2 0 1 0x80000001 0x7fffffff 1 -2 0 1 0x80000001 0x7fffffff 1
struct Operands {
    a: i32,
    b: i32,
}
struct Results {
    sum: i32,
    difference: i32,
    product: i32,
    negated: i32,
    absolute: i32,
    signum: i32,
    sum_in_vector: i32,
    difference_in_vector: i32,
    product_in_vector: i32,
    negated_in_vector: i32,
    absolute_in_vector: i32,
    signum_in_vector: i32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let b = src[row].b;
        out[row].sum = a + b;
        out[row].difference = a - b;
        out[row].product = a * b;
        out[row].negated = -a;
        out[row].absolute = abs(a);
        out[row].signum = sign(a);
    }
    let before = select(row - 1u, 63u, row == 0u);
    let after = select(row + 1u, 0u, row == 63u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let b = vec3(src[before].b, src[row].b, src[after].b);
        out[row].sum_in_vector = (a + b).y;
        out[row].difference_in_vector = (a - b).y;
        out[row].product_in_vector = (a * b).y;
        out[row].negated_in_vector = (-a).y;
        out[row].absolute_in_vector = (abs(a)).y;
        out[row].signum_in_vector = (sign(a)).y;
    }
}
