// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: float-rounding
// workgroups: 16 1 1
// input: 0.25
// expect: 0.0 1.0 0.0 0.0 0.25 1.0 0.25 0.25 0.0 0.5 -1 2.0 0.0 1.0 0.0 0.0 0.25 1.0 0.25 0.25 0.0 0.5 -1 2.0
// input: 0.5
// expect: 0.0 1.0 0.0 0.0 0.5 1.0 0.5 0.5 0.0 0.5 0 4.0 0.0 1.0 0.0 0.0 0.5 1.0 0.5 0.5 0.0 0.5 0 4.0
// input: 1.0
// expect: 1.0 1.0 1.0 1.0 0.0 1.0 1.0 0.0 1.0 0.5 1 8.0 1.0 1.0 1.0 1.0 0.0 1.0 1.0 0.0 1.0 0.5 1 8.0
// input: 1.5
// expect: 1.0 2.0 2.0 1.0 0.5 1.0 1.0 0.5 1.0 0.75 1 12.0 1.0 2.0 2.0 1.0 0.5 1.0 1.0 0.5 1.0 0.75 1 12.0
// input: 2.5
// expect: 2.0 3.0 2.0 2.0 0.5 1.0 1.0 0.5 2.0 0.625 2 20.0 2.0 3.0 2.0 2.0 0.5 1.0 1.0 0.5 2.0 0.625 2 20.0
// input: 2.75
// expect: 2.0 3.0 3.0 2.0 0.75 1.0 1.0 0.75 2.0 0.6875 2 22.0 2.0 3.0 3.0 2.0 0.75 1.0 1.0 0.75 2.0 0.6875 2 22.0
// input: 8388607.5
// expect: 8388607.0 8388608.0 8388608.0 8388607.0 0.5 1.0 1.0 0.5 8388607.0 0.99999994 23 67108860.0 8388607.0 8388608.0 8388608.0 8388607.0 0.5 1.0 1.0 0.5 8388607.0 0.99999994 23 67108860.0
// input: 8388609.0
// expect: 8388609.0 8388609.0 8388609.0 8388609.0 0.0 1.0 1.0 0.0 8388609.0 0.50000006 24 67108870.0 8388609.0 8388609.0 8388609.0 8388609.0 0.0 1.0 1.0 0.0 8388609.0 0.50000006 24 67108870.0
// input: -0.25
// expect: -1.0 0.0 0.0 0.0 0.75 -1.0 0.0 -0.25 0.0 -0.5 -1 -2.0 -1.0 0.0 0.0 0.0 0.75 -1.0 0.0 -0.25 0.0 -0.5 -1 -2.0
// input: -0.5
// expect: -1.0 0.0 0.0 0.0 0.5 -1.0 0.0 -0.5 0.0 -0.5 0 -4.0 -1.0 0.0 0.0 0.0 0.5 -1.0 0.0 -0.5 0.0 -0.5 0 -4.0
// input: -1.0
// expect: -1.0 -1.0 -1.0 -1.0 0.0 -1.0 0.0 0.0 -1.0 -0.5 1 -8.0 -1.0 -1.0 -1.0 -1.0 0.0 -1.0 0.0 0.0 -1.0 -0.5 1 -8.0
// input: -1.5
// expect: -2.0 -1.0 -2.0 -1.0 0.5 -1.0 0.0 -0.5 -1.0 -0.75 1 -12.0 -2.0 -1.0 -2.0 -1.0 0.5 -1.0 0.0 -0.5 -1.0 -0.75 1 -12.0
// input: -2.5
// expect: -3.0 -2.0 -2.0 -2.0 0.5 -1.0 0.0 -0.5 -2.0 -0.625 2 -20.0 -3.0 -2.0 -2.0 -2.0 0.5 -1.0 0.0 -0.5 -2.0 -0.625 2 -20.0
// input: -2.75
// expect: -3.0 -2.0 -3.0 -2.0 0.25 -1.0 0.0 -0.75 -2.0 -0.6875 2 -22.0 -3.0 -2.0 -3.0 -2.0 0.25 -1.0 0.0 -0.75 -2.0 -0.6875 2 -22.0
// input: -8388607.5
// expect: -8388608.0 -8388607.0 -8388608.0 -8388607.0 0.5 -1.0 0.0 -0.5 -8388607.0 -0.99999994 23 -67108860.0 -8388608.0 -8388607.0 -8388608.0 -8388607.0 0.5 -1.0 0.0 -0.5 -8388607.0 -0.99999994 23 -67108860.0
// input: -8388609.0
// expect: -8388609.0 -8388609.0 -8388609.0 -8388609.0 0.0 -1.0 0.0 0.0 -8388609.0 -0.50000006 24 -67108870.0 -8388609.0 -8388609.0 -8388609.0 -8388609.0 0.0 -1.0 0.0 0.0 -8388609.0 -0.50000006 24 -67108870.0
struct Operands {
    a: f32,
}
struct Results {
    below: f32,
    above: f32,
    nearest: f32,
    truncated: f32,
    fraction: f32,
    signum: f32,
    saturated: f32,
    modf_fract: f32,
    modf_whole: f32,
    frexp_fract: f32,
    frexp_exp: i32,
    scaled: f32,
    below_in_vector: f32,
    above_in_vector: f32,
    nearest_in_vector: f32,
    truncated_in_vector: f32,
    fraction_in_vector: f32,
    signum_in_vector: f32,
    saturated_in_vector: f32,
    modf_fract_in_vector: f32,
    modf_whole_in_vector: f32,
    frexp_fract_in_vector: f32,
    frexp_exp_in_vector: i32,
    scaled_in_vector: f32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        out[row].below = floor(a);
        out[row].above = ceil(a);
        out[row].nearest = round(a);
        out[row].truncated = trunc(a);
        out[row].fraction = fract(a);
        out[row].signum = sign(a);
        out[row].saturated = saturate(a);
        out[row].modf_fract = modf(a).fract;
        out[row].modf_whole = modf(a).whole;
        out[row].frexp_fract = frexp(a).fract;
        out[row].frexp_exp = i32(frexp(a).exp);
        out[row].scaled = ldexp(a, i32(3));
    }
    let before = select(row - 1u, 15u, row == 0u);
    let after = select(row + 1u, 0u, row == 15u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].below_in_vector = (floor(a)).y;
        out[row].above_in_vector = (ceil(a)).y;
        out[row].nearest_in_vector = (round(a)).y;
        out[row].truncated_in_vector = (trunc(a)).y;
        out[row].fraction_in_vector = (fract(a)).y;
        out[row].signum_in_vector = (sign(a)).y;
        out[row].saturated_in_vector = (saturate(a)).y;
        out[row].modf_fract_in_vector = (modf(a).fract).y;
        out[row].modf_whole_in_vector = (modf(a).whole).y;
        out[row].frexp_fract_in_vector = (frexp(a).fract).y;
        out[row].frexp_exp_in_vector = (vec3<i32>(frexp(a).exp)).y;
        out[row].scaled_in_vector = (ldexp(a, vec3<i32>(3))).y;
    }
}
