// feature: linear-algebra
// input: 1.0 2.0 3.0 4.0 5.0 6.0
// expect: 22.0 28.0 5.0 17.0 49.0 64.0 4.0 -2.0 32.0 -3.0 6.0 -3.0 5.0 0.6 5.0 -2.0 -1.0 12.0 -4.0
// Products of matrices and vectors, and the geometric functions.
@group(0) @binding(0) var<storage> src: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(1)
fn main() {
    let a = vec3(src[0], src[1], src[2]);
    let b = vec3(src[3], src[4], src[5]);
    let wide = mat3x2(src[0], src[1], src[2], src[3], src[4], src[5]);
    out[0] = (wide * a).x;
    out[1] = (wide * a).y;
    out[2] = (a.xy * wide).x;
    out[3] = (a.xy * wide).z;
    out[4] = (wide * mat2x3(a, b))[1].x;
    out[5] = (wide * mat2x3(a, b))[1].y;
    out[6] = transpose(wide)[1].y;
    out[7] = determinant(mat2x2(wide[0], wide[1]));
    out[8] = dot(a, b);
    out[9] = cross(a, b).x;
    out[10] = cross(a, b).y;
    out[11] = cross(a, b).z;
    out[12] = length(wide[1]);
    out[13] = normalize(wide[1]).x;
    out[14] = distance(a.xy, b.xz);
    out[15] = reflect(a.xy, vec2(0.0, src[0])).y;
    out[16] = faceForward(a, a, b).x;
    out[17] = (wide * 3.0 - wide)[2].y;
    out[18] = refract(vec2(0.0, -src[0]), vec2(0.0, src[0]), 0.5).y * 4.0;
}
