// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: packing
// workgroups: 6 1 1
// input: 0
// expect: 0.0 0.0 0.0 0.0 0.0 0 0
// input: 0x3c007f01
// expect: 1.0 0.23529412 0.4687643 0.49611658 1.0 60 1
// input: 0x80008080
// expect: -1.0 0.5019608 -1.0 0.5019608 0.0 -128 128
// input: 0x85818001
// expect: -1.0 0.52156866 -0.95702994 0.5000229 -8.3982944e-5 -123 1
// input: 0x7bff7fff
// expect: 1.0 0.48235294 0.96874905 0.49999237 65504.0 123 255
// input: 0xc57fffff
// expect: -0.007874016 0.77254903 -0.45707572 1.0 -5.4960938 -59 255
struct Operands {
    a: u32,
}
struct Results {
    snorm8: f32,
    unorm8: f32,
    snorm16: f32,
    unorm16: f32,
    high_half: f32,
    signed_byte: i32,
    low_byte: u32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        out[row].snorm8 = unpack4x8snorm(a).y;
        out[row].unorm8 = unpack4x8unorm(a).w;
        out[row].snorm16 = unpack2x16snorm(a).y;
        out[row].unorm16 = unpack2x16unorm(a).x;
        out[row].high_half = unpack2x16float(a).y;
        out[row].signed_byte = unpack4xI8(a).w;
        out[row].low_byte = unpack4xU8(a).x;
    }
}
