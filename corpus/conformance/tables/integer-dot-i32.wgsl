// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: integer-dot
// workgroups: 64 1 1
// input: 0x80000000 0x80000000
// expect: 0 0x4000 0x4000
// input: 0x80000000 0x80000001
// expect: 0x80000001 0x4000 0x4000
// input: 0x80000000 -7
// expect: 0x80000031 128 0x7f80
// input: 0x80000000 -1
// expect: 0x80000001 128 0x7f80
// input: 0x80000000 0
// expect: 0 0 0
// input: 0x80000000 1
// expect: 0x80000001 0 0
// input: 0x80000000 3
// expect: 0x80000009 0 0
// input: 0x80000000 0x7fffffff
// expect: 0x80000001 0xffffc080 0x3f80
// input: 0x80000001 0x80000000
// expect: 0x80000002 0x4000 0x4000
// input: 0x80000001 0x80000001
// expect: 4 0x4001 0x4001
// input: 0x80000001 -7
// expect: 0x8000002c 121 0x8079
// input: 0x80000001 -1
// expect: 0x80000002 127 0x807f
// input: 0x80000001 0
// expect: 2 0 0
// input: 0x80000001 1
// expect: 0x80000004 1 1
// input: 0x80000001 3
// expect: 0x8000000e 3 3
// input: 0x80000001 0x7fffffff
// expect: 2 0xffffc07f 0x407f
// input: -7 0x80000000
// expect: 0x7ffffff2 128 0x7f80
// input: -7 0x80000001
// expect: 0x7fffffec 121 0x8079
// input: -7 -7
// expect: 84 52 0x3ec34
// input: -7 -1
// expect: -6 10 0x3f20a
// input: -7 0
// expect: -14 0 0
// input: -7 1
// expect: -20 -7 249
// input: -7 3
// expect: -26 -21 747
// input: -7 0x7fffffff
// expect: 0x7ffffffa -118 0x3728a
// input: -1 0x80000000
// expect: 0x7ffffffe 128 0x7f80
// input: -1 0x80000001
// expect: 0x7ffffffe 127 0x807f
// input: -1 -7
// expect: 54 10 0x3f20a
// input: -1 -1
// expect: 0 4 0x3f804
// input: -1 0
// expect: -2 0 0
// input: -1 1
// expect: -2 -1 255
// input: -1 3
// expect: 4 -3 765
// input: -1 0x7fffffff
// expect: 0x80000000 -124 0x37884
// input: 0 0x80000000
// expect: 0 0 0
// input: 0 0x80000001
// expect: 1 0 0
// input: 0 -7
// expect: 49 0 0
// input: 0 -1
// expect: 1 0 0
// input: 0 0
// expect: 0 0 0
// input: 0 1
// expect: 1 0 0
// input: 0 3
// expect: 9 0 0
// input: 0 0x7fffffff
// expect: 1 0 0
// input: 1 0x80000000
// expect: 0x80000002 0 0
// input: 1 0x80000001
// expect: 0x80000004 1 1
// input: 1 -7
// expect: 44 -7 249
// input: 1 -1
// expect: 2 -1 255
// input: 1 0
// expect: 2 0 0
// input: 1 1
// expect: 4 1 1
// input: 1 3
// expect: 14 3 3
// input: 1 0x7fffffff
// expect: 0x80000002 -1 255
// input: 3 0x80000000
// expect: 0x80000006 0 0
// input: 3 0x80000001
// expect: 0x8000000a 3 3
// input: 3 -7
// expect: 34 -21 747
// input: 3 -1
// expect: 4 -3 765
// input: 3 0
// expect: 6 0 0
// input: 3 1
// expect: 10 3 3
// input: 3 3
// expect: 24 9 9
// input: 3 0x7fffffff
// expect: 0x80000004 -3 765
// input: 0x7fffffff 0x80000000
// expect: 0x7ffffffe 0xffffc080 0x3f80
// input: 0x7fffffff 0x80000001
// expect: -2 0xffffc07f 0x407f
// input: 0x7fffffff -7
// expect: 0x80000036 -118 0x3728a
// input: 0x7fffffff -1
// expect: 0x80000000 -124 0x37884
// input: 0x7fffffff 0
// expect: -2 0 0
// input: 0x7fffffff 1
// expect: 0x7ffffffe -1 255
// input: 0x7fffffff 3
// expect: 0x80000004 -3 765
// input: 0x7fffffff 0x7fffffff
// expect: 0 0x3f04 0x33904
struct Operands {
    a: i32,
    b: i32,
}
struct Results {
    of_three: i32,
    of_signed_bytes: i32,
    of_bytes: u32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let b = src[row].b;
        out[row].of_three = dot(vec3(a, b, a), vec3(b, b, 2));
        out[row].of_signed_bytes = dot4I8Packed(bitcast<u32>(a), bitcast<u32>(b));
        out[row].of_bytes = dot4U8Packed(bitcast<u32>(a), bitcast<u32>(b));
    }
}
