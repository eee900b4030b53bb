// feature: matrix-layout
// immediates: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0
// expect: 5.0 10.0 9.0 8.0
// Matrices with two rows in immediate data, whose word n holds n.
struct Matrices { first: f32, two: mat2x2<f32>, three: mat3x2<f32> }
var<immediate> src: Matrices;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(1)
fn main() {
    let one = u32(src.two[0].x) - 1u;
    out[0] = src.two[1].y;
    out[1] = src.three[2].x;
    out[2] = src.three[one][one];
    out[3] = (src.two * vec2(1.0, 1.0)).y;
}
