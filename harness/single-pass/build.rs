//! Puts the source together: naga, and the patch series.

/// Three back ends and serde.
const CFGS: [&str; 7] = [
    "spv_out",
    "hlsl_out",
    "msl_out",
    "no_std",
    r#"feature="serialize""#,
    r#"feature="deserialize""#,
    // Without `wgsl_out` this adds no back end. It spells types as WGSL in SPIR-V debug names and
    // in errors, as the baseline does because it has the WGSL front end.
    r#"feature="wgsl-out""#,
];

fn main() {
    let with_faults = std::env::var_os("CARGO_FEATURE_PLANTED_FAULTS").is_some();
    naga_parity_series::build(
        if with_faults { &["patches", "faults"] } else { &["patches"] },
        &CFGS,
    );
}
