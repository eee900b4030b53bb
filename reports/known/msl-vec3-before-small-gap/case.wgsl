// input: 0 0 0 0x46000000 0 0 0 0
// expect: 6
// Reads an f16 in the last two bytes of a vec3<f32>'s 16.
enable f16;

@group(0) @binding(0) var<storage, read> src: Cell;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Cell { @size(14) corner: vec3<f32>, shift: f16, spare: vec4<u32> }

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(src.shift);
}
