// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: division
// workgroups: 64 1 1
// input: 0x8000 0x8000
// expect: 1 0 1 0
// input: 0x8000 0x8001
// expect: 1 0xffff 1 0xffff
// input: 0x8000 0xfff9
// expect: 0x1249 0xffff 0x1249 0xffff
// input: 0x8000 0xffff
// expect: 0x8000 0 0x8000 0
// input: 0x8000 0
// expect: 0x8000 0 0x8000 0
// input: 0x8000 1
// expect: 0x8000 0 0x8000 0
// input: 0x8000 3
// expect: 0xd556 0xfffe 0xd556 0xfffe
// input: 0x8000 0x7fff
// expect: 0xffff 0xffff 0xffff 0xffff
// input: 0x8001 0x8000
// expect: 0 0x8001 0 0x8001
// input: 0x8001 0x8001
// expect: 1 0 1 0
// input: 0x8001 0xfff9
// expect: 0x1249 0 0x1249 0
// input: 0x8001 0xffff
// expect: 0x7fff 0 0x7fff 0
// input: 0x8001 0
// expect: 0x8001 0 0x8001 0
// input: 0x8001 1
// expect: 0x8001 0 0x8001 0
// input: 0x8001 3
// expect: 0xd556 0xffff 0xd556 0xffff
// input: 0x8001 0x7fff
// expect: 0xffff 0 0xffff 0
// input: 0xfff9 0x8000
// expect: 0 0xfff9 0 0xfff9
// input: 0xfff9 0x8001
// expect: 0 0xfff9 0 0xfff9
// input: 0xfff9 0xfff9
// expect: 1 0 1 0
// input: 0xfff9 0xffff
// expect: 7 0 7 0
// input: 0xfff9 0
// expect: 0xfff9 0 0xfff9 0
// input: 0xfff9 1
// expect: 0xfff9 0 0xfff9 0
// input: 0xfff9 3
// expect: 0xfffe 0xffff 0xfffe 0xffff
// input: 0xfff9 0x7fff
// expect: 0 0xfff9 0 0xfff9
// input: 0xffff 0x8000
// expect: 0 0xffff 0 0xffff
// input: 0xffff 0x8001
// expect: 0 0xffff 0 0xffff
// input: 0xffff 0xfff9
// expect: 0 0xffff 0 0xffff
// input: 0xffff 0xffff
// expect: 1 0 1 0
// input: 0xffff 0
// expect: 0xffff 0 0xffff 0
// input: 0xffff 1
// expect: 0xffff 0 0xffff 0
// input: 0xffff 3
// expect: 0 0xffff 0 0xffff
// input: 0xffff 0x7fff
// expect: 0 0xffff 0 0xffff
// input: 0 0x8000
// expect: 0 0 0 0
// input: 0 0x8001
// expect: 0 0 0 0
// input: 0 0xfff9
// expect: 0 0 0 0
// input: 0 0xffff
// expect: 0 0 0 0
// input: 0 0
// expect: 0 0 0 0
// input: 0 1
// expect: 0 0 0 0
// input: 0 3
// expect: 0 0 0 0
// input: 0 0x7fff
// expect: 0 0 0 0
// input: 1 0x8000
// expect: 0 1 0 1
// input: 1 0x8001
// expect: 0 1 0 1
// input: 1 0xfff9
// expect: 0 1 0 1
// input: 1 0xffff
// expect: 0xffff 0 0xffff 0
// input: 1 0
// expect: 1 0 1 0
// input: 1 1
// expect: 1 0 1 0
// input: 1 3
// expect: 0 1 0 1
// input: 1 0x7fff
// expect: 0 1 0 1
// input: 3 0x8000
// expect: 0 3 0 3
// input: 3 0x8001
// expect: 0 3 0 3
// input: 3 0xfff9
// expect: 0 3 0 3
// input: 3 0xffff
// expect: 0xfffd 0 0xfffd 0
// input: 3 0
// expect: 3 0 3 0
// input: 3 1
// expect: 3 0 3 0
// input: 3 3
// expect: 1 0 1 0
// input: 3 0x7fff
// expect: 0 3 0 3
// input: 0x7fff 0x8000
// expect: 0 0x7fff 0 0x7fff
// input: 0x7fff 0x8001
// expect: 0xffff 0 0xffff 0
// input: 0x7fff 0xfff9
// expect: 0xedb7 0 0xedb7 0
// input: 0x7fff 0xffff
// expect: 0x8001 0 0x8001 0
// input: 0x7fff 0
// expect: 0x7fff 0 0x7fff 0
// input: 0x7fff 1
// expect: 0x7fff 0 0x7fff 0
// input: 0x7fff 3
// expect: 0x2aaa 1 0x2aaa 1
// input: 0x7fff 0x7fff
// expect: 1 0 1 0
enable wgpu_int16;
struct Operands {
    @size(4) a: i16,
    @size(4) b: i16,
}
struct Results {
    @size(4) quotient: i16,
    @size(4) remainder: i16,
    @size(4) quotient_in_vector: i16,
    @size(4) remainder_in_vector: i16,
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
