// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: division
// workgroups: 64 1 1
// input: 0x80000000 0x80000000
// expect: 1 0 1 0
// input: 0x80000000 0x80000001
// expect: 1 -1 1 -1
// input: 0x80000000 -7
// expect: 0x12492492 -2 0x12492492 -2
// input: 0x80000000 -1
// expect: 0x80000000 0 0x80000000 0
// input: 0x80000000 0
// expect: 0x80000000 0 0x80000000 0
// input: 0x80000000 1
// expect: 0x80000000 0 0x80000000 0
// input: 0x80000000 3
// expect: 0xd5555556 -2 0xd5555556 -2
// input: 0x80000000 0x7fffffff
// expect: -1 -1 -1 -1
// input: 0x80000001 0x80000000
// expect: 0 0x80000001 0 0x80000001
// input: 0x80000001 0x80000001
// expect: 1 0 1 0
// input: 0x80000001 -7
// expect: 0x12492492 -1 0x12492492 -1
// input: 0x80000001 -1
// expect: 0x7fffffff 0 0x7fffffff 0
// input: 0x80000001 0
// expect: 0x80000001 0 0x80000001 0
// input: 0x80000001 1
// expect: 0x80000001 0 0x80000001 0
// input: 0x80000001 3
// expect: 0xd5555556 -1 0xd5555556 -1
// input: 0x80000001 0x7fffffff
// expect: -1 0 -1 0
// input: -7 0x80000000
// expect: 0 -7 0 -7
// input: -7 0x80000001
// expect: 0 -7 0 -7
// input: -7 -7
// expect: 1 0 1 0
// input: -7 -1
// expect: 7 0 7 0
// input: -7 0
// expect: -7 0 -7 0
// input: -7 1
// expect: -7 0 -7 0
// input: -7 3
// expect: -2 -1 -2 -1
// input: -7 0x7fffffff
// expect: 0 -7 0 -7
// input: -1 0x80000000
// expect: 0 -1 0 -1
// input: -1 0x80000001
// expect: 0 -1 0 -1
// input: -1 -7
// expect: 0 -1 0 -1
// input: -1 -1
// expect: 1 0 1 0
// input: -1 0
// expect: -1 0 -1 0
// input: -1 1
// expect: -1 0 -1 0
// input: -1 3
// expect: 0 -1 0 -1
// input: -1 0x7fffffff
// expect: 0 -1 0 -1
// input: 0 0x80000000
// expect: 0 0 0 0
// input: 0 0x80000001
// expect: 0 0 0 0
// input: 0 -7
// expect: 0 0 0 0
// input: 0 -1
// expect: 0 0 0 0
// input: 0 0
// expect: 0 0 0 0
// input: 0 1
// expect: 0 0 0 0
// input: 0 3
// expect: 0 0 0 0
// input: 0 0x7fffffff
// expect: 0 0 0 0
// input: 1 0x80000000
// expect: 0 1 0 1
// input: 1 0x80000001
// expect: 0 1 0 1
// input: 1 -7
// expect: 0 1 0 1
// input: 1 -1
// expect: -1 0 -1 0
// input: 1 0
// expect: 1 0 1 0
// input: 1 1
// expect: 1 0 1 0
// input: 1 3
// expect: 0 1 0 1
// input: 1 0x7fffffff
// expect: 0 1 0 1
// input: 3 0x80000000
// expect: 0 3 0 3
// input: 3 0x80000001
// expect: 0 3 0 3
// input: 3 -7
// expect: 0 3 0 3
// input: 3 -1
// expect: -3 0 -3 0
// input: 3 0
// expect: 3 0 3 0
// input: 3 1
// expect: 3 0 3 0
// input: 3 3
// expect: 1 0 1 0
// input: 3 0x7fffffff
// expect: 0 3 0 3
// input: 0x7fffffff 0x80000000
// expect: 0 0x7fffffff 0 0x7fffffff
// input: 0x7fffffff 0x80000001
// expect: -1 0 -1 0
// input: 0x7fffffff -7
// expect: 0xedb6db6e 1 0xedb6db6e 1
// input: 0x7fffffff -1
// expect: 0x80000001 0 0x80000001 0
// input: 0x7fffffff 0
// expect: 0x7fffffff 0 0x7fffffff 0
// input: 0x7fffffff 1
// expect: 0x7fffffff 0 0x7fffffff 0
// input: 0x7fffffff 3
// expect: 0x2aaaaaaa 1 0x2aaaaaaa 1
// input: 0x7fffffff 0x7fffffff
// expect: 1 0 1 0
struct Operands {
    a: i32,
    b: i32,
}
struct Results {
    quotient: i32,
    remainder: i32,
    quotient_in_vector: i32,
    remainder_in_vector: i32,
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
    let before = select(row - 1u, 63u, row == 0u);
    let after = select(row + 1u, 0u, row == 63u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        let b = vec3(src[before].b, src[row].b, src[after].b);
        out[row].quotient_in_vector = (a / b).y;
        out[row].remainder_in_vector = (a % b).y;
    }
}
