// feature: bitcast
// input: 0xc0003c00 0x3fc00000
// expect: 1.0 -2.0 0x3c00c000 0x40400000 0x3fc0 0xc0003c00
// A bitcast lays components out as memory does: the first is lowest.
enable f16;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let halves = bitcast<vec2<f16>>(src[0]);
    out[0] = bitcast<u32>(f32(halves.x));
    out[1] = bitcast<u32>(f32(halves.y));
    out[2] = bitcast<u32>(halves.yx);
    out[3] = bitcast<u32>(bitcast<f32>(src[1]) * 2.0);
    out[4] = bitcast<u32>(bitcast<i32>(src[1]) >> 16u);
    out[5] = bitcast<vec2<u32>>(vec4(halves.yx, halves)).y;
}
