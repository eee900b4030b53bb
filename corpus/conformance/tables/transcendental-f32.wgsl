// Written by `cargo run -p naga-parity-tables`. Each input is one row.
// feature: transcendental
// workgroups: 8 1 1
// input: -3.0
// expect: _ -2.158799 _ _ 0.049787067 0.125 _ _ -0.14112 -0.9899925 0.14254655 _ _ -1.2490457 -10.017875 10.067662 -0.9950548 -1.8184465 _ _ -171.88734 -0.05235988 _ -2.158799 _ _ 0.049787067 0.125 _ _ -0.14112 -0.9899925 0.14254655 _ _ -1.2490457 -10.017875 10.067662 -0.9950548 -1.8184465 _ _ -171.88734 -0.05235988
// input: -0.9
// expect: _ -2.7187388 _ _ 0.40656966 0.53588676 _ _ -0.7833269 0.62161 -1.2601582 -1.1197695 2.6905658 -0.7328151 -1.0265167 1.4330864 -0.71629786 -0.8088669 _ -1.4722193 -51.5662 -0.015707962 _ -2.7187388 _ _ 0.40656966 0.53588676 _ _ -0.7833269 0.62161 -1.2601582 -1.1197695 2.6905658 -0.7328151 -1.0265167 1.4330864 -0.71629786 -0.8088669 _ -1.4722193 -51.5662 -0.015707962
// input: -0.25
// expect: _ -3.0172377 _ _ 0.7788008 0.8408964 _ _ -0.24740396 0.9689124 -0.25534192 -0.25268024 1.8234766 -0.24497867 -0.25261232 1.0314131 -0.24491866 -0.24746646 _ -0.25541282 -14.323945 -0.004363323 _ -3.0172377 _ _ 0.7788008 0.8408964 _ _ -0.24740396 0.9689124 -0.25534192 -0.25268024 1.8234766 -0.24497867 -0.25261232 1.0314131 -0.24491866 -0.24746646 _ -0.25541282 -14.323945 -0.004363323
// input: 0.1
// expect: 0.0031622779 3.0916343 0.31622776 3.1622777 1.105171 1.0717734 -2.3025851 -3.321928 0.09983342 0.9950042 0.100334674 0.10016742 1.4706289 0.09966865 0.10016675 1.0050042 0.099667996 0.09983408 _ 0.10033535 5.729578 0.0017453292 0.0031622779 3.0916343 0.31622776 3.1622777 1.105171 1.0717734 -2.3025851 -3.321928 0.09983342 0.9950042 0.100334674 0.10016742 1.4706289 0.09966865 0.10016675 1.0050042 0.099667996 0.09983408 _ 0.10033535 5.729578 0.0017453292
// input: 0.5
// expect: 0.17677669 2.896614 0.70710677 1.4142135 1.6487212 1.4142135 -0.6931472 -1.0 0.47942555 0.87758255 0.5463025 0.5235988 1.0471976 0.4636476 0.5210953 1.127626 0.46211717 0.4812118 _ 0.54930615 28.64789 0.008726646 0.17677669 2.896614 0.70710677 1.4142135 1.6487212 1.4142135 -0.6931472 -1.0 0.47942555 0.87758255 0.5463025 0.5235988 1.0471976 0.4636476 0.5210953 1.127626 0.46211717 0.4812118 _ 0.54930615 28.64789 0.008726646
// input: 1.25
// expect: 1.7469281 2.5829933 1.118034 0.8944272 3.4903429 2.3784142 0.22314355 0.32192808 0.9489846 0.31532237 3.0095696 _ _ 0.8960554 1.601919 1.8884239 0.84828365 1.047593 0.6931472 _ 71.61973 0.021816615 1.7469281 2.5829933 1.118034 0.8944272 3.4903429 2.3784142 0.22314355 0.32192808 0.9489846 0.31532237 3.0095696 _ _ 0.8960554 1.601919 1.8884239 0.84828365 1.047593 0.6931472 _ 71.61973 0.021816615
// input: 2.0
// expect: 5.656854 2.3561945 1.4142135 0.70710677 7.389056 4.0 0.6931472 1.0 0.9092974 -0.41614684 -2.1850398 _ _ 1.1071488 3.6268604 3.7621956 0.9640276 1.4436355 1.316958 _ 114.59156 0.034906585 5.656854 2.3561945 1.4142135 0.70710677 7.389056 4.0 0.6931472 1.0 0.9092974 -0.41614684 -2.1850398 _ _ 1.1071488 3.6268604 3.7621956 0.9640276 1.4436355 1.316958 _ 114.59156 0.034906585
// input: 3.125
// expect: 17.26335 2.1401095 1.767767 0.56568545 22.759895 8.724062 1.1394343 1.6438562 0.016591892 -0.9998624 -0.016594177 _ _ 1.2610934 11.357979 11.401916 0.99614656 1.8572508 1.8059385 _ 179.04932 0.05454154 17.26335 2.1401095 1.767767 0.56568545 22.759895 8.724062 1.1394343 1.6438562 0.016591892 -0.9998624 -0.016594177 _ _ 1.2610934 11.357979 11.401916 0.99614656 1.8572508 1.8059385 _ 179.04932 0.05454154
struct Operands {
    a: f32,
}
struct Results {
    power: f32,
    angle: f32,
    its_sqrt: f32,
    its_inverseSqrt: f32,
    its_exp: f32,
    its_exp2: f32,
    its_log: f32,
    its_log2: f32,
    its_sin: f32,
    its_cos: f32,
    its_tan: f32,
    its_asin: f32,
    its_acos: f32,
    its_atan: f32,
    its_sinh: f32,
    its_cosh: f32,
    its_tanh: f32,
    its_asinh: f32,
    its_acosh: f32,
    its_atanh: f32,
    its_degrees: f32,
    its_radians: f32,
    power_in_vector: f32,
    angle_in_vector: f32,
    its_sqrt_in_vector: f32,
    its_inverseSqrt_in_vector: f32,
    its_exp_in_vector: f32,
    its_exp2_in_vector: f32,
    its_log_in_vector: f32,
    its_log2_in_vector: f32,
    its_sin_in_vector: f32,
    its_cos_in_vector: f32,
    its_tan_in_vector: f32,
    its_asin_in_vector: f32,
    its_acos_in_vector: f32,
    its_atan_in_vector: f32,
    its_sinh_in_vector: f32,
    its_cosh_in_vector: f32,
    its_tanh_in_vector: f32,
    its_asinh_in_vector: f32,
    its_acosh_in_vector: f32,
    its_atanh_in_vector: f32,
    its_degrees_in_vector: f32,
    its_radians_in_vector: f32,
}
@group(0) @binding(0) var<storage, read> src: array<Operands>;
@group(0) @binding(1) var<storage, read_write> out: array<Results>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>) {
    let row = group.x;
    {
        let a = src[row].a;
        out[row].power = pow(a, f32(2.5));
        out[row].angle = atan2(a, f32(-2));
        out[row].its_sqrt = sqrt(a);
        out[row].its_inverseSqrt = inverseSqrt(a);
        out[row].its_exp = exp(a);
        out[row].its_exp2 = exp2(a);
        out[row].its_log = log(a);
        out[row].its_log2 = log2(a);
        out[row].its_sin = sin(a);
        out[row].its_cos = cos(a);
        out[row].its_tan = tan(a);
        out[row].its_asin = asin(a);
        out[row].its_acos = acos(a);
        out[row].its_atan = atan(a);
        out[row].its_sinh = sinh(a);
        out[row].its_cosh = cosh(a);
        out[row].its_tanh = tanh(a);
        out[row].its_asinh = asinh(a);
        out[row].its_acosh = acosh(a);
        out[row].its_atanh = atanh(a);
        out[row].its_degrees = degrees(a);
        out[row].its_radians = radians(a);
    }
    let before = select(row - 1u, 7u, row == 0u);
    let after = select(row + 1u, 0u, row == 7u);
    {
        let a = vec3(src[before].a, src[row].a, src[after].a);
        out[row].power_in_vector = (pow(a, vec3<f32>(2.5))).y;
        out[row].angle_in_vector = (atan2(a, vec3<f32>(-2))).y;
        out[row].its_sqrt_in_vector = (sqrt(a)).y;
        out[row].its_inverseSqrt_in_vector = (inverseSqrt(a)).y;
        out[row].its_exp_in_vector = (exp(a)).y;
        out[row].its_exp2_in_vector = (exp2(a)).y;
        out[row].its_log_in_vector = (log(a)).y;
        out[row].its_log2_in_vector = (log2(a)).y;
        out[row].its_sin_in_vector = (sin(a)).y;
        out[row].its_cos_in_vector = (cos(a)).y;
        out[row].its_tan_in_vector = (tan(a)).y;
        out[row].its_asin_in_vector = (asin(a)).y;
        out[row].its_acos_in_vector = (acos(a)).y;
        out[row].its_atan_in_vector = (atan(a)).y;
        out[row].its_sinh_in_vector = (sinh(a)).y;
        out[row].its_cosh_in_vector = (cosh(a)).y;
        out[row].its_tanh_in_vector = (tanh(a)).y;
        out[row].its_asinh_in_vector = (asinh(a)).y;
        out[row].its_acosh_in_vector = (acosh(a)).y;
        out[row].its_atanh_in_vector = (atanh(a)).y;
        out[row].its_degrees_in_vector = (degrees(a)).y;
        out[row].its_radians_in_vector = (radians(a)).y;
    }
}
