// input: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0
// input: 16.0 17.0 18.0 19.0 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0
// input: 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0
// expect: 5.0 10.0 12.0 21.0 9.0 30.0 38.0 53.0 29.0 3.0 40.0 41.0 4.0
// Matrices with two rows, copied to the function address space, read and then written in parts.
// Word n of the input holds n.
struct Matrices {
    first: f32,
    two: mat2x2<f32>,
    three: mat3x2<f32>,
    between: f32,
    four: mat4x2<f32>,
    tall: mat2x3<f32>,
    several: array<mat2x2<f32>, 2>,
}
@group(0) @binding(0) var<storage> src: Matrices;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;


@compute @workgroup_size(1)
fn main() {
    var copy = src;
    let one = u32(copy.two[0].x) - 1u;
    out[0] = copy.two[1].y;
    out[1] = copy.three[2].x;
    out[2] = copy.between;
    out[3] = copy.four[one + 2u].y;
    out[4] = copy.three[one][one];
    out[5] = copy.tall[one].z;
    out[6] = copy.several[one][one].x;
    let whole = copy;
    out[7] = whole.four[2].x + whole.several[0][1].y;
    out[8] = (copy.three * vec3(1.0, 0.0, 2.0)).y;
    copy.four = mat4x2(src.two[0], src.two[0], src.two[0], src.two[1]);
    copy.four[one] = vec2(40.0, 42.0);
    copy.four[one][one] = 41.0;
    out[9] = copy.four[0].y;
    out[10] = copy.four[1].x;
    out[11] = copy.four[1].y;
    out[12] = copy.four[3].x;
}
