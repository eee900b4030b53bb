// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: wrapping
// workgroups: 64 1 1
// input: 0 0x80000000 0 0x80000000
// expect: 0 0 0 0 0 0 0 0x80000000 0 0x80000000 -1 -1 0 0 0 0 0 0 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 1 0x80000000
// expect: 1 0 -1 -1 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1 1 0 -1 -1 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 -7 -1
// expect: -7 0x7fffffff 7 0x80000000 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1 -7 0x7fffffff 7 0x80000000 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 -1 -1
// expect: -1 0x7fffffff 1 0x80000000 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1 -1 0x7fffffff 1 0x80000000 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 0 0
// expect: 0 0x80000000 0 0x80000000 0 0 0 0x80000000 0 0x80000000 -1 -1 0 0x80000000 0 0x80000000 0 0 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 1 0
// expect: 1 0x80000000 -1 0x7fffffff 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1 1 0x80000000 -1 0x7fffffff 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 3 0
// expect: 3 0x80000000 -3 0x7fffffff 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1 3 0x80000000 -3 0x7fffffff 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1
// input: 0 0x80000000 -1 0x7fffffff
// expect: -1 -1 1 0 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1 -1 -1 1 0 0 0x80000000 0 0x80000000 0 0x80000000 -1 -1
// input: 1 0x80000000 0 0x80000000
// expect: 1 0 1 0 0 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 -1 1 0 1 0 0 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 1 0x80000000
// expect: 2 0 0 0 1 0 -1 0x7fffffff -1 0x7fffffff -1 -1 2 0 0 0 1 0 -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 -7 -1
// expect: -6 0x7fffffff 8 0x80000000 -7 0x7fffffff -1 0x7fffffff -1 0x7fffffff -1 -1 -6 0x7fffffff 8 0x80000000 -7 0x7fffffff -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 -1 -1
// expect: 0 0x80000000 2 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 0x7fffffff -1 -1 0 0x80000000 2 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 0 0
// expect: 1 0x80000000 1 0x80000000 0 0 -1 0x7fffffff -1 0x7fffffff -1 -1 1 0x80000000 1 0x80000000 0 0 -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 1 0
// expect: 2 0x80000000 0 0x80000000 1 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 -1 2 0x80000000 0 0x80000000 1 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 3 0
// expect: 4 0x80000000 -2 0x7fffffff 3 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 -1 4 0x80000000 -2 0x7fffffff 3 0x80000000 -1 0x7fffffff -1 0x7fffffff -1 -1
// input: 1 0x80000000 -1 0x7fffffff
// expect: 0 0 2 0 -1 -1 -1 0x7fffffff -1 0x7fffffff -1 -1 0 0 2 0 -1 -1 -1 0x7fffffff -1 0x7fffffff -1 -1
// input: -7 -1 0 0x80000000
// expect: -7 0x7fffffff -7 0x7fffffff 0 0x80000000 7 0 7 0 -1 -1 -7 0x7fffffff -7 0x7fffffff 0 0x80000000 7 0 7 0 -1 -1
// input: -7 -1 1 0x80000000
// expect: -6 0x7fffffff -8 0x7fffffff -7 0x7fffffff 7 0 7 0 -1 -1 -6 0x7fffffff -8 0x7fffffff -7 0x7fffffff 7 0 7 0 -1 -1
// input: -7 -1 -7 -1
// expect: -14 -1 0 0 49 0 7 0 7 0 -1 -1 -14 -1 0 0 49 0 7 0 7 0 -1 -1
// input: -7 -1 -1 -1
// expect: -8 -1 -6 -1 7 0 7 0 7 0 -1 -1 -8 -1 -6 -1 7 0 7 0 7 0 -1 -1
// input: -7 -1 0 0
// expect: -7 -1 -7 -1 0 0 7 0 7 0 -1 -1 -7 -1 -7 -1 0 0 7 0 7 0 -1 -1
// input: -7 -1 1 0
// expect: -6 -1 -8 -1 -7 -1 7 0 7 0 -1 -1 -6 -1 -8 -1 -7 -1 7 0 7 0 -1 -1
// input: -7 -1 3 0
// expect: -4 -1 -10 -1 -21 -1 7 0 7 0 -1 -1 -4 -1 -10 -1 -21 -1 7 0 7 0 -1 -1
// input: -7 -1 -1 0x7fffffff
// expect: -8 0x7fffffff -6 0x7fffffff 7 0x80000000 7 0 7 0 -1 -1 -8 0x7fffffff -6 0x7fffffff 7 0x80000000 7 0 7 0 -1 -1
// input: -1 -1 0 0x80000000
// expect: -1 0x7fffffff -1 0x7fffffff 0 0x80000000 1 0 1 0 -1 -1 -1 0x7fffffff -1 0x7fffffff 0 0x80000000 1 0 1 0 -1 -1
// input: -1 -1 1 0x80000000
// expect: 0 0x80000000 -2 0x7fffffff -1 0x7fffffff 1 0 1 0 -1 -1 0 0x80000000 -2 0x7fffffff -1 0x7fffffff 1 0 1 0 -1 -1
// input: -1 -1 -7 -1
// expect: -8 -1 6 0 7 0 1 0 1 0 -1 -1 -8 -1 6 0 7 0 1 0 1 0 -1 -1
// input: -1 -1 -1 -1
// expect: -2 -1 0 0 1 0 1 0 1 0 -1 -1 -2 -1 0 0 1 0 1 0 1 0 -1 -1
// input: -1 -1 0 0
// expect: -1 -1 -1 -1 0 0 1 0 1 0 -1 -1 -1 -1 -1 -1 0 0 1 0 1 0 -1 -1
// input: -1 -1 1 0
// expect: 0 0 -2 -1 -1 -1 1 0 1 0 -1 -1 0 0 -2 -1 -1 -1 1 0 1 0 -1 -1
// input: -1 -1 3 0
// expect: 2 0 -4 -1 -3 -1 1 0 1 0 -1 -1 2 0 -4 -1 -3 -1 1 0 1 0 -1 -1
// input: -1 -1 -1 0x7fffffff
// expect: -2 0x7fffffff 0 0x80000000 1 0x80000000 1 0 1 0 -1 -1 -2 0x7fffffff 0 0x80000000 1 0x80000000 1 0 1 0 -1 -1
// input: 0 0 0 0x80000000
// expect: 0 0x80000000 0 0x80000000 0 0 0 0 0 0 0 0 0 0x80000000 0 0x80000000 0 0 0 0 0 0 0 0
// input: 0 0 1 0x80000000
// expect: 1 0x80000000 -1 0x7fffffff 0 0 0 0 0 0 0 0 1 0x80000000 -1 0x7fffffff 0 0 0 0 0 0 0 0
// input: 0 0 -7 -1
// expect: -7 -1 7 0 0 0 0 0 0 0 0 0 -7 -1 7 0 0 0 0 0 0 0 0 0
// input: 0 0 -1 -1
// expect: -1 -1 1 0 0 0 0 0 0 0 0 0 -1 -1 1 0 0 0 0 0 0 0 0 0
// input: 0 0 0 0
// expect: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// input: 0 0 1 0
// expect: 1 0 -1 -1 0 0 0 0 0 0 0 0 1 0 -1 -1 0 0 0 0 0 0 0 0
// input: 0 0 3 0
// expect: 3 0 -3 -1 0 0 0 0 0 0 0 0 3 0 -3 -1 0 0 0 0 0 0 0 0
// input: 0 0 -1 0x7fffffff
// expect: -1 0x7fffffff 1 0x80000000 0 0 0 0 0 0 0 0 -1 0x7fffffff 1 0x80000000 0 0 0 0 0 0 0 0
// input: 1 0 0 0x80000000
// expect: 1 0x80000000 1 0x80000000 0 0x80000000 -1 -1 1 0 1 0 1 0x80000000 1 0x80000000 0 0x80000000 -1 -1 1 0 1 0
// input: 1 0 1 0x80000000
// expect: 2 0x80000000 0 0x80000000 1 0x80000000 -1 -1 1 0 1 0 2 0x80000000 0 0x80000000 1 0x80000000 -1 -1 1 0 1 0
// input: 1 0 -7 -1
// expect: -6 -1 8 0 -7 -1 -1 -1 1 0 1 0 -6 -1 8 0 -7 -1 -1 -1 1 0 1 0
// input: 1 0 -1 -1
// expect: 0 0 2 0 -1 -1 -1 -1 1 0 1 0 0 0 2 0 -1 -1 -1 -1 1 0 1 0
// input: 1 0 0 0
// expect: 1 0 1 0 0 0 -1 -1 1 0 1 0 1 0 1 0 0 0 -1 -1 1 0 1 0
// input: 1 0 1 0
// expect: 2 0 0 0 1 0 -1 -1 1 0 1 0 2 0 0 0 1 0 -1 -1 1 0 1 0
// input: 1 0 3 0
// expect: 4 0 -2 -1 3 0 -1 -1 1 0 1 0 4 0 -2 -1 3 0 -1 -1 1 0 1 0
// input: 1 0 -1 0x7fffffff
// expect: 0 0x80000000 2 0x80000000 -1 0x7fffffff -1 -1 1 0 1 0 0 0x80000000 2 0x80000000 -1 0x7fffffff -1 -1 1 0 1 0
// input: 3 0 0 0x80000000
// expect: 3 0x80000000 3 0x80000000 0 0x80000000 -3 -1 3 0 1 0 3 0x80000000 3 0x80000000 0 0x80000000 -3 -1 3 0 1 0
// input: 3 0 1 0x80000000
// expect: 4 0x80000000 2 0x80000000 3 0x80000000 -3 -1 3 0 1 0 4 0x80000000 2 0x80000000 3 0x80000000 -3 -1 3 0 1 0
// input: 3 0 -7 -1
// expect: -4 -1 10 0 -21 -1 -3 -1 3 0 1 0 -4 -1 10 0 -21 -1 -3 -1 3 0 1 0
// input: 3 0 -1 -1
// expect: 2 0 4 0 -3 -1 -3 -1 3 0 1 0 2 0 4 0 -3 -1 -3 -1 3 0 1 0
// input: 3 0 0 0
// expect: 3 0 3 0 0 0 -3 -1 3 0 1 0 3 0 3 0 0 0 -3 -1 3 0 1 0
// input: 3 0 1 0
// expect: 4 0 2 0 3 0 -3 -1 3 0 1 0 4 0 2 0 3 0 -3 -1 3 0 1 0
// input: 3 0 3 0
// expect: 6 0 0 0 9 0 -3 -1 3 0 1 0 6 0 0 0 9 0 -3 -1 3 0 1 0
// input: 3 0 -1 0x7fffffff
// expect: 2 0x80000000 4 0x80000000 -3 0x7fffffff -3 -1 3 0 1 0 2 0x80000000 4 0x80000000 -3 0x7fffffff -3 -1 3 0 1 0
// input: -1 0x7fffffff 0 0x80000000
// expect: -1 -1 -1 -1 0 0x80000000 1 0x80000000 -1 0x7fffffff 1 0 -1 -1 -1 -1 0 0x80000000 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff 1 0x80000000
// expect: 0 0 -2 -1 -1 -1 1 0x80000000 -1 0x7fffffff 1 0 0 0 -2 -1 -1 -1 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff -7 -1
// expect: -8 0x7fffffff 6 0x80000000 7 0x80000000 1 0x80000000 -1 0x7fffffff 1 0 -8 0x7fffffff 6 0x80000000 7 0x80000000 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff -1 -1
// expect: -2 0x7fffffff 0 0x80000000 1 0x80000000 1 0x80000000 -1 0x7fffffff 1 0 -2 0x7fffffff 0 0x80000000 1 0x80000000 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff 0 0
// expect: -1 0x7fffffff -1 0x7fffffff 0 0 1 0x80000000 -1 0x7fffffff 1 0 -1 0x7fffffff -1 0x7fffffff 0 0 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff 1 0
// expect: 0 0x80000000 -2 0x7fffffff -1 0x7fffffff 1 0x80000000 -1 0x7fffffff 1 0 0 0x80000000 -2 0x7fffffff -1 0x7fffffff 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff 3 0
// expect: 2 0x80000000 -4 0x7fffffff -3 0x7fffffff 1 0x80000000 -1 0x7fffffff 1 0 2 0x80000000 -4 0x7fffffff -3 0x7fffffff 1 0x80000000 -1 0x7fffffff 1 0
// input: -1 0x7fffffff -1 0x7fffffff
// expect: -2 -1 0 0 1 0 1 0x80000000 -1 0x7fffffff 1 0 -2 -1 0 0 1 0 1 0x80000000 -1 0x7fffffff 1 0
struct Operands {
    a: i64,
    b: i64,
}
struct Results {
    sum: i64,
    difference: i64,
    product: i64,
    negated: i64,
    absolute: i64,
    signum: i64,
    sum_in_vector: i64,
    difference_in_vector: i64,
    product_in_vector: i64,
    negated_in_vector: i64,
    absolute_in_vector: i64,
    signum_in_vector: i64,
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
