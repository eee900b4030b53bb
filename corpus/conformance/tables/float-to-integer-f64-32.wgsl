// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: float-to-integer
// workgroups: 21 1 1
// input: 0 0
// expect: 0 0 0 0
// input: 0 0x3fe80000
// expect: 0 0 0 0
// input: 0 0x3ff00000
// expect: 1 1 1 1
// input: 0 0x400f0000
// expect: 3 3 3 3
// input: 0 0x40effc00
// expect: 0xffe0 0xffe0 0xffe0 0xffe0
// input: 0xffc00000 0x41dfffff
// expect: 0x7fffffff 0x7fffffff 0x7fffffff 0x7fffffff
// input: 0xffe00000 0x41efffff
// expect: 0x7fffffff -1 0x7fffffff -1
// input: 0 0x41e00000
// expect: 0x7fffffff 0x80000000 0x7fffffff 0x80000000
// input: 0 0x41f00000
// expect: 0x7fffffff -1 0x7fffffff -1
// input: 0x78b58c40 0x4415af1d
// expect: 0x7fffffff -1 0x7fffffff -1
// input: 0xe0000000 0x47efffff
// expect: 0x7fffffff -1 0x7fffffff -1
// input: 0 0xbfe80000
// expect: 0 0 0 0
// input: 0 0xbff00000
// expect: -1 0 -1 0
// input: 0 0xc00f0000
// expect: -3 0 -3 0
// input: 0 0xc0effc00
// expect: 0xffff0020 0 0xffff0020 0
// input: 0xffc00000 0xc1dfffff
// expect: 0x80000001 0 0x80000001 0
// input: 0xffe00000 0xc1efffff
// expect: 0x80000000 0 0x80000000 0
// input: 0 0xc1e00000
// expect: 0x80000000 0 0x80000000 0
// input: 0 0xc1f00000
// expect: 0x80000000 0 0x80000000 0
// input: 0x78b58c40 0xc415af1d
// expect: 0x80000000 0 0x80000000 0
// input: 0xe0000000 0xc7efffff
// expect: 0x80000000 0 0x80000000 0
enable wgpu_f64;
struct Operands {
    a: f64,
}
struct Results {
    to_i32: i32,
    to_u32: u32,
    to_i32_in_vector: i32,
    to_u32_in_vector: u32,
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
    }
    let before = select(row - 1u, 20u, row == 0u);
    let after = select(row + 1u, 0u, row == 20u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].to_i32_in_vector = (vec3<i32>(a)).y;
        out[row].to_u32_in_vector = (vec3<u32>(a)).y;
    }
}
