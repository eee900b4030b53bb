// input: 1 2
// expect: 3
// Adds to one of two vec3 members that a scalar follows directly.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Cell { corner: vec3<i32>, shift: i32 }

@compute @workgroup_size(1)
fn main() {
    let a = Cell(vec3(i32(src[0])), 0);
    let b = Cell(vec3(i32(src[1])), 0);
    out[0] = u32((select(a.corner, b.corner, src[0] == 1u) + vec3(1)).x);
}
