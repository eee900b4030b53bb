//! Picks the target profile for an entry point.

use std::sync::LazyLock;

use naga::ShaderStage;
use regex::RegexSet;

/// A shader model, major and minor.
pub type Model = (u8, u8);

/// DXC has no profile below this one; its own program promotes older ones to it too.
pub const OLDEST: Model = (6, 0);
/// The newest that naga writes for.
pub const NEWEST: Model = (6, 9);
pub const FIRST_WITH_16_BIT_TYPES: Model = (6, 2);

/// What naga writes for any model, because wgpu offers the feature only from this one on.
const GATED: [(&str, Model); 4] = [
    (r"SV_Barycentrics|GetAttributeAtVertex\(", (6, 1)),
    (r"(?-u)\b(half|float16_t|u?int16_t)([1-4](x[1-4])?)?\b", FIRST_WITH_16_BIT_TYPES),
    (r"RayQuery<|RaytracingAccelerationStructure", (6, 5)),
    (r"(?s)int64_t.*Interlocked|Interlocked.*int64_t|Interlocked[A-Za-z]+64", (6, 6)),
];

/// The case's model, raised to the least at which wgpu would let `source` through, and lowered to
/// the `newest` that this DXC knows. Each model takes all that older ones take.
pub fn model(source: &str, wanted: Model, newest: Model) -> Model {
    static USES: LazyLock<RegexSet> =
        LazyLock::new(|| RegexSet::new(GATED.map(|(pattern, _)| pattern)).unwrap());
    let needed = USES.matches(source).into_iter().map(|index| GATED[index].1);
    needed.fold(wanted, Model::max).clamp(OLDEST, newest)
}

pub fn name(stage: ShaderStage, (major, minor): Model) -> String {
    use ShaderStage as S;
    let stage = match stage {
        S::Vertex => "vs",
        S::Fragment => "ps",
        S::Compute => "cs",
        S::Task => "as",
        S::Mesh => "ms",
        S::RayGeneration | S::Miss | S::AnyHit | S::ClosestHit => "lib",
    };
    format!("{stage}_{major}_{minor}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_model_moves_only_for_dxcs_range_or_for_a_feature_that_wgpu_gates() {
        for (source, wanted, expected) in [
            ("float half_ = 0.5;", (5, 1), (6, 0)),
            ("pack_clamp_s8(x); int64_t y;", (6, 1), (6, 1)),
            ("half2x2 m;", (5, 1), (6, 2)),
            ("half h;", (6, 4), (6, 4)),
            ("half h; RayQuery<RAY_FLAG_NONE> q;", (6, 0), (6, 5)),
            ("groupshared uint64_t n;\nInterlockedAdd(n, 1uL);", (6, 0), (6, 6)),
            ("", (6, 9), (6, 8)),
        ] {
            assert_eq!(super::model(source, wanted, (6, 8)), expected, "{source}");
        }
    }
}
