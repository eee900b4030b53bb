// The operand is wider than the result that HLSL gives.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let wide = sign(i64(src[0]));
    out[0] = u32(wide);
}
