//! The written list of what the stand-in compiles, but does not run. Nothing else is skipped.

use naga::ImageClass;
use naga_parity_protocol::layout::Kind;
use naga_parity_protocol::{Failure, Layout};

/// Text that only one feature makes naga write, and that feature.
const ONLY_COMPILED: [(&str, &str); 4] = [
    ("constexpr metal::sampler", "inline samplers"),
    ("metal::raytracing::", "ray queries"),
    ("metal::simdgroup_float", "cooperative matrices"),
    ("metal::simdgroup_half", "cooperative matrices"),
];

pub fn to_run(source: &str, layout: &Layout) -> Result<(), Failure> {
    let is_external = |kind| matches!(kind, Kind::Texture { class: ImageClass::External, .. });
    let feature = if let Some((_, feature)) = ONLY_COMPILED.iter().find(|it| source.contains(it.0))
    {
        feature
    } else if layout.bindings.iter().any(|binding| binding.count.is_some()) {
        "binding arrays"
    } else if layout.bindings.iter().any(|binding| is_external(binding.kind)) {
        "external textures"
    } else {
        return Ok(());
    };
    Err(Failure::Skipped(format!("the MSL stand-in does not run {feature}")))
}
