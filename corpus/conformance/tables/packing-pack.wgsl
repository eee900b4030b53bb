// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: packing
// workgroups: 28 1 1
// input: -2.0 -129
// expect: 0x81810081 255 0x7fff8001 0 0x3c00c000 -2.0 0x7f02ff7f 0x3028001 0x3ff0201
// input: -2.0 -128
// expect: 0x81810081 255 0x7fff8001 0 0x3c00c000 -2.0 0x8002ff80 0x3028001 0x3ff0201
// input: -2.0 127
// expect: 0x81810081 255 0x7fff8001 0 0x3c00c000 -2.0 0x7f02ff7f 0x3027f01 0x37f0201
// input: -2.0 256
// expect: 0x81810081 255 0x7fff8001 0 0x3c00c000 -2.0 0x2ff00 0x3027f01 0x3ff0201
// input: -1.0 -129
// expect: 0x81810081 255 0x7fff8001 0 0x3c00bc00 -1.0 0x7f02ff7f 0x3028001 0x3ff0201
// input: -1.0 -128
// expect: 0x81810081 255 0x7fff8001 0 0x3c00bc00 -1.0 0x8002ff80 0x3028001 0x3ff0201
// input: -1.0 127
// expect: 0x81810081 255 0x7fff8001 0 0x3c00bc00 -1.0 0x7f02ff7f 0x3027f01 0x37f0201
// input: -1.0 256
// expect: 0x81810081 255 0x7fff8001 0 0x3c00bc00 -1.0 0x2ff00 0x3027f01 0x3ff0201
// input: -0.25 -129
// expect: 0xe08100e0 255 0x7fffe000 0 0x3c00b400 -0.25 0x7f02ff7f 0x3028001 0x3ff0201
// input: -0.25 -128
// expect: 0xe08100e0 255 0x7fffe000 0 0x3c00b400 -0.25 0x8002ff80 0x3028001 0x3ff0201
// input: -0.25 127
// expect: 0xe08100e0 255 0x7fffe000 0 0x3c00b400 -0.25 0x7f02ff7f 0x3027f01 0x37f0201
// input: -0.25 256
// expect: 0xe08100e0 255 0x7fffe000 0 0x3c00b400 -0.25 0x2ff00 0x3027f01 0x3ff0201
// input: 0.125 -129
// expect: 0x10810010 0x2020ff 0x7fff1000 0x20000000 0x3c003000 0.125 0x7f02ff7f 0x3028001 0x3ff0201
// input: 0.125 -128
// expect: 0x10810010 0x2020ff 0x7fff1000 0x20000000 0x3c003000 0.125 0x8002ff80 0x3028001 0x3ff0201
// input: 0.125 127
// expect: 0x10810010 0x2020ff 0x7fff1000 0x20000000 0x3c003000 0.125 0x7f02ff7f 0x3027f01 0x37f0201
// input: 0.125 256
// expect: 0x10810010 0x2020ff 0x7fff1000 0x20000000 0x3c003000 0.125 0x2ff00 0x3027f01 0x3ff0201
// input: 0.75 -129
// expect: 0x5f81005f 0xbfbfff 0x7fff5fff 0xbfff0000 0x3c003a00 0.75 0x7f02ff7f 0x3028001 0x3ff0201
// input: 0.75 -128
// expect: 0x5f81005f 0xbfbfff 0x7fff5fff 0xbfff0000 0x3c003a00 0.75 0x8002ff80 0x3028001 0x3ff0201
// input: 0.75 127
// expect: 0x5f81005f 0xbfbfff 0x7fff5fff 0xbfff0000 0x3c003a00 0.75 0x7f02ff7f 0x3027f01 0x37f0201
// input: 0.75 256
// expect: 0x5f81005f 0xbfbfff 0x7fff5fff 0xbfff0000 0x3c003a00 0.75 0x2ff00 0x3027f01 0x3ff0201
// input: 1.0 -129
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c003c00 1.0 0x7f02ff7f 0x3028001 0x3ff0201
// input: 1.0 -128
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c003c00 1.0 0x8002ff80 0x3028001 0x3ff0201
// input: 1.0 127
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c003c00 1.0 0x7f02ff7f 0x3027f01 0x37f0201
// input: 1.0 256
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c003c00 1.0 0x2ff00 0x3027f01 0x3ff0201
// input: 65504.0 -129
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c007bff 65504.0 0x7f02ff7f 0x3028001 0x3ff0201
// input: 65504.0 -128
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c007bff 65504.0 0x8002ff80 0x3028001 0x3ff0201
// input: 65504.0 127
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c007bff 65504.0 0x7f02ff7f 0x3027f01 0x37f0201
// input: 65504.0 256
// expect: 0x7f81007f 0xffffff 0x7fff7fff 0xffff0000 0x3c007bff 65504.0 0x2ff00 0x3027f01 0x3ff0201
struct Operands {
    a: f32,
    n: i32,
}
struct Results {
    snorm8: u32,
    unorm8: u32,
    snorm16: u32,
    unorm16: u32,
    halves: u32,
    quantized: f32,
    bytes: u32,
    clamped: u32,
    clamped_unsigned: u32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        let n = src[row].n;
        out[row].snorm8 = pack4x8snorm(vec4(a, 0, -1, a));
        out[row].unorm8 = pack4x8unorm(vec4(1, a, a, 0));
        out[row].snorm16 = pack2x16snorm(vec2(a, 1));
        out[row].unorm16 = pack2x16unorm(vec2(0, a));
        out[row].halves = pack2x16float(vec2(a, 1));
        out[row].quantized = quantizeToF16(a);
        out[row].bytes = pack4xI8(vec4(n, -1, 2, n));
        out[row].clamped = pack4xI8Clamp(vec4(1, n, 2, 3));
        out[row].clamped_unsigned = pack4xU8Clamp(vec4(1, 2, u32(n), 3));
    }
}
