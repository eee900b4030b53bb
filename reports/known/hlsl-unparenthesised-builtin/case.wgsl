// input: 1
// expect: 0x02020202
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = pack4xU8(vec4(src[0])) * 2u;
}
