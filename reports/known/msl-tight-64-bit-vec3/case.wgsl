// input: 1 0 2 0 3 0 4 0 5 0 6 0 7 0 8 0
// expect: 4
// Reads the scalar that fills the last 8 bytes of a vec3<u64>'s 32.
@group(0) @binding(0) var<storage, read> src: Cell;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Cell { corner: vec3<u64>, shift: u64, spare: vec4<u64> }

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(src.shift);
}
