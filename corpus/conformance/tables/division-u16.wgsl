// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: division
// workgroups: 49 1 1
// input: 0 0
// expect: 0 0 0 0
// input: 0 1
// expect: 0 0 0 0
// input: 0 3
// expect: 0 0 0 0
// input: 0 7
// expect: 0 0 0 0
// input: 0 0x7fff
// expect: 0 0 0 0
// input: 0 0x8000
// expect: 0 0 0 0
// input: 0 0xffff
// expect: 0 0 0 0
// input: 1 0
// expect: 1 0 1 0
// input: 1 1
// expect: 1 0 1 0
// input: 1 3
// expect: 0 1 0 1
// input: 1 7
// expect: 0 1 0 1
// input: 1 0x7fff
// expect: 0 1 0 1
// input: 1 0x8000
// expect: 0 1 0 1
// input: 1 0xffff
// expect: 0 1 0 1
// input: 3 0
// expect: 3 0 3 0
// input: 3 1
// expect: 3 0 3 0
// input: 3 3
// expect: 1 0 1 0
// input: 3 7
// expect: 0 3 0 3
// input: 3 0x7fff
// expect: 0 3 0 3
// input: 3 0x8000
// expect: 0 3 0 3
// input: 3 0xffff
// expect: 0 3 0 3
// input: 7 0
// expect: 7 0 7 0
// input: 7 1
// expect: 7 0 7 0
// input: 7 3
// expect: 2 1 2 1
// input: 7 7
// expect: 1 0 1 0
// input: 7 0x7fff
// expect: 0 7 0 7
// input: 7 0x8000
// expect: 0 7 0 7
// input: 7 0xffff
// expect: 0 7 0 7
// input: 0x7fff 0
// expect: 0x7fff 0 0x7fff 0
// input: 0x7fff 1
// expect: 0x7fff 0 0x7fff 0
// input: 0x7fff 3
// expect: 0x2aaa 1 0x2aaa 1
// input: 0x7fff 7
// expect: 0x1249 0 0x1249 0
// input: 0x7fff 0x7fff
// expect: 1 0 1 0
// input: 0x7fff 0x8000
// expect: 0 0x7fff 0 0x7fff
// input: 0x7fff 0xffff
// expect: 0 0x7fff 0 0x7fff
// input: 0x8000 0
// expect: 0x8000 0 0x8000 0
// input: 0x8000 1
// expect: 0x8000 0 0x8000 0
// input: 0x8000 3
// expect: 0x2aaa 2 0x2aaa 2
// input: 0x8000 7
// expect: 0x1249 1 0x1249 1
// input: 0x8000 0x7fff
// expect: 1 1 1 1
// input: 0x8000 0x8000
// expect: 1 0 1 0
// input: 0x8000 0xffff
// expect: 0 0x8000 0 0x8000
// input: 0xffff 0
// expect: 0xffff 0 0xffff 0
// input: 0xffff 1
// expect: 0xffff 0 0xffff 0
// input: 0xffff 3
// expect: 0x5555 0 0x5555 0
// input: 0xffff 7
// expect: 0x2492 1 0x2492 1
// input: 0xffff 0x7fff
// expect: 2 1 2 1
// input: 0xffff 0x8000
// expect: 1 0x7fff 1 0x7fff
// input: 0xffff 0xffff
// expect: 1 0 1 0
enable wgpu_int16;
struct Operands {
    @size(4) a: u16,
    @size(4) b: u16,
}
struct Results {
    @size(4) quotient: u16,
    @size(4) remainder: u16,
    @size(4) quotient_in_vector: u16,
    @size(4) remainder_in_vector: u16,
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
