//! The written list of what the stand-in lacks. Nothing else is skipped.

use naga::ImageClass;
use naga_parity_protocol::layout::Kind;
use naga_parity_protocol::{Failure, Layout};

/// Text that only one feature makes naga write, and that feature.
const NOT_IN_THE_HEADER: [(&str, &str); 7] = [
    ("metal::raytracing::", "ray queries"),
    ("metal::mesh<", "mesh and task shaders"),
    ("metal::mesh_grid_properties", "mesh and task shaders"),
    ("metal::simdgroup_float", "cooperative matrices"),
    ("metal::simdgroup_half", "cooperative matrices"),
    ("metal::simdgroup_int", "cooperative matrices"),
    ("metal::simdgroup_uint", "cooperative matrices"),
];

pub fn to_compile(source: &str) -> Result<(), Failure> {
    match NOT_IN_THE_HEADER.iter().find(|(text, _)| source.contains(text)) {
        Some((_, feature)) => Err(Failure::Skipped(format!("the MSL stand-in lacks {feature}"))),
        None => Ok(()),
    }
}

pub fn to_run(source: &str, layout: &Layout) -> Result<(), Failure> {
    let is_external = |kind| matches!(kind, Kind::Texture { class: ImageClass::External, .. });
    let feature = if source.contains("constexpr metal::sampler") {
        "inline samplers"
    } else if layout.bindings.iter().any(|binding| binding.count.is_some()) {
        "binding arrays"
    } else if layout.bindings.iter().any(|binding| is_external(binding.kind)) {
        "external textures"
    } else {
        return Ok(());
    };
    Err(Failure::Skipped(format!("the MSL stand-in does not run {feature}")))
}
