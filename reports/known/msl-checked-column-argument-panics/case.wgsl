// options: (bounds_checks: (index: ReadZeroSkipWrite))
// Passes a pointer to a column chosen at run time.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

fn first(column: ptr<function, vec3<f32>>) -> u32 {
    return u32((*column).x);
}

@compute @workgroup_size(1)
fn main() {
    var basis: mat2x3<f32>;
    out[0] = first(&basis[src[0]]);
}
