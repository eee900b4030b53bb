// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: division
// workgroups: 49 1 1
// input: 0 0 0 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 1 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 3 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 7 0
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 -1 0x7fffffff
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 0 0x80000000
// expect: 0 0 0 0 0 0 0 0
// input: 0 0 -1 -1
// expect: 0 0 0 0 0 0 0 0
// input: 1 0 0 0
// expect: 1 0 0 0 1 0 0 0
// input: 1 0 1 0
// expect: 1 0 0 0 1 0 0 0
// input: 1 0 3 0
// expect: 0 0 1 0 0 0 1 0
// input: 1 0 7 0
// expect: 0 0 1 0 0 0 1 0
// input: 1 0 -1 0x7fffffff
// expect: 0 0 1 0 0 0 1 0
// input: 1 0 0 0x80000000
// expect: 0 0 1 0 0 0 1 0
// input: 1 0 -1 -1
// expect: 0 0 1 0 0 0 1 0
// input: 3 0 0 0
// expect: 3 0 0 0 3 0 0 0
// input: 3 0 1 0
// expect: 3 0 0 0 3 0 0 0
// input: 3 0 3 0
// expect: 1 0 0 0 1 0 0 0
// input: 3 0 7 0
// expect: 0 0 3 0 0 0 3 0
// input: 3 0 -1 0x7fffffff
// expect: 0 0 3 0 0 0 3 0
// input: 3 0 0 0x80000000
// expect: 0 0 3 0 0 0 3 0
// input: 3 0 -1 -1
// expect: 0 0 3 0 0 0 3 0
// input: 7 0 0 0
// expect: 7 0 0 0 7 0 0 0
// input: 7 0 1 0
// expect: 7 0 0 0 7 0 0 0
// input: 7 0 3 0
// expect: 2 0 1 0 2 0 1 0
// input: 7 0 7 0
// expect: 1 0 0 0 1 0 0 0
// input: 7 0 -1 0x7fffffff
// expect: 0 0 7 0 0 0 7 0
// input: 7 0 0 0x80000000
// expect: 0 0 7 0 0 0 7 0
// input: 7 0 -1 -1
// expect: 0 0 7 0 0 0 7 0
// input: -1 0x7fffffff 0 0
// expect: -1 0x7fffffff 0 0 -1 0x7fffffff 0 0
// input: -1 0x7fffffff 1 0
// expect: -1 0x7fffffff 0 0 -1 0x7fffffff 0 0
// input: -1 0x7fffffff 3 0
// expect: 0xaaaaaaaa 0x2aaaaaaa 1 0 0xaaaaaaaa 0x2aaaaaaa 1 0
// input: -1 0x7fffffff 7 0
// expect: 0x49249249 0x12492492 0 0 0x49249249 0x12492492 0 0
// input: -1 0x7fffffff -1 0x7fffffff
// expect: 1 0 0 0 1 0 0 0
// input: -1 0x7fffffff 0 0x80000000
// expect: 0 0 -1 0x7fffffff 0 0 -1 0x7fffffff
// input: -1 0x7fffffff -1 -1
// expect: 0 0 -1 0x7fffffff 0 0 -1 0x7fffffff
// input: 0 0x80000000 0 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: 0 0x80000000 1 0
// expect: 0 0x80000000 0 0 0 0x80000000 0 0
// input: 0 0x80000000 3 0
// expect: 0xaaaaaaaa 0x2aaaaaaa 2 0 0xaaaaaaaa 0x2aaaaaaa 2 0
// input: 0 0x80000000 7 0
// expect: 0x49249249 0x12492492 1 0 0x49249249 0x12492492 1 0
// input: 0 0x80000000 -1 0x7fffffff
// expect: 1 0 1 0 1 0 1 0
// input: 0 0x80000000 0 0x80000000
// expect: 1 0 0 0 1 0 0 0
// input: 0 0x80000000 -1 -1
// expect: 0 0 0 0x80000000 0 0 0 0x80000000
// input: -1 -1 0 0
// expect: -1 -1 0 0 -1 -1 0 0
// input: -1 -1 1 0
// expect: -1 -1 0 0 -1 -1 0 0
// input: -1 -1 3 0
// expect: 0x55555555 0x55555555 0 0 0x55555555 0x55555555 0 0
// input: -1 -1 7 0
// expect: 0x92492492 0x24924924 1 0 0x92492492 0x24924924 1 0
// input: -1 -1 -1 0x7fffffff
// expect: 2 0 1 0 2 0 1 0
// input: -1 -1 0 0x80000000
// expect: 1 0 -1 0x7fffffff 1 0 -1 0x7fffffff
// input: -1 -1 -1 -1
// expect: 1 0 0 0 1 0 0 0
struct Operands {
    a: u64,
    b: u64,
}
struct Results {
    quotient: u64,
    remainder: u64,
    quotient_in_vector: u64,
    remainder_in_vector: u64,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let b = src[row].b;
        out[row].quotient = a / b;
        out[row].remainder = a % b;
    }
    let before = select(row - 1u, 48u, row == 0u);
    let after = select(row + 1u, 0u, row == 48u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let b = vec3(src[before].b, src[row].b, src[after].b);
        out[row].quotient_in_vector = (a / b).y;
        out[row].remainder_in_vector = (a % b).y;
    }
}
