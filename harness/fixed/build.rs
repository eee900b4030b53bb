//! Puts the source together: naga, and the series of fixes.

/// Three front ends, five back ends and serde.
const CFGS: [&str; 12] = [
    "spv_out",
    "glsl_out",
    "hlsl_out",
    "msl_out",
    "wgsl_out",
    "no_std",
    r#"feature="glsl-in""#,
    r#"feature="spv-in""#,
    r#"feature="wgsl-in""#,
    r#"feature="wgsl-out""#,
    r#"feature="serialize""#,
    r#"feature="deserialize""#,
];

fn main() {
    naga_parity_series::build(&["patches"], &CFGS);
}
