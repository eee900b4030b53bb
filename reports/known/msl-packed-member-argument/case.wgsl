// input: 1
// expect: 2
// Passes a pointer to a vec3 member that a scalar follows directly.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Cell { corner: vec3<u32>, shift: u32 }

fn bump(corner: ptr<function, vec3<u32>>) {
    *corner += vec3(1u);
}

@compute @workgroup_size(1)
fn main() {
    var cell = Cell(vec3(src[0]), 0u);
    bump(&cell.corner);
    out[0] = cell.corner.x;
}
