// feature: matrix-layout
// input: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0
// input: 16.0 17.0 18.0 19.0 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0
// input: 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0
// expect: 0.0 _ 2.0 3.0 4.0 5.0 6.0 7.0 2.0 3.0 10.0 11.0 12.0 _ 14.0 15.0 16.0 17.0 18.0 19.0 20.0 12.0 _ _
// expect: 24.0 25.0 26.0 _ 28.0 29.0 30.0 _ 2.0 4.0 3.0 5.0 36.0 37.0 38.0 39.0
// A whole struct goes from a uniform buffer to a storage buffer, and then a column, an element and
// a matrix. Word n of the input holds n.
struct Matrices {
    first: f32,
    two: mat2x2<f32>,
    three: mat3x2<f32>,
    between: f32,
    four: mat4x2<f32>,
    tall: mat2x3<f32>,
    several: array<mat2x2<f32>, 2>,
}
@group(0) @binding(0) var<uniform> src: Matrices;
@group(0) @binding(1) var<storage, read_write> out: Matrices;

@compute @workgroup_size(1)
fn main() {
    let one = u32(src.two[0].x) - 1u;
    out = src;
    out.three[one] = src.two[0];
    out.four[3][one] = src.between;
    out.several[one - 1u] = transpose(src.two);
}
