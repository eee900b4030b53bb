//! What holds for Apple's compiler, whether it is a program or a part of a Metal device.

use std::sync::LazyLock;

use naga_parity_protocol::Failure;
use regex::RegexSet;

/// A version of the language, major and minor.
pub type Version = (u8, u8);

/// Words of the errors that the compiler gives for valid shaders.
const LIMITS: &[&str] = &["bracket nesting level exceeded"];

/// What naga writes for any version, because wgpu offers the feature only from this one on.
/// wgpu ties subgroups and multisampled arrays to the GPU, so theirs is a version with all parts.
const GATED: [(&str, Version); 9] = [
    (r"metal::(?:texture|depth)2d_ms_array<", (2, 3)),
    (r"metal::(?:simd|quad|simdgroup)_\w+|\[\[\w*simdgroup\w*\]\]", (2, 3)),
    (r"\bu?long[2-4]?\b|\du?L\b", (2, 3)),
    (r"metal::atomic_u?long", (2, 4)),
    (r"metal::atomic_float", (3, 0)),
    (r"NagaArgumentBufferWrapper<", (3, 0)),
    (r"\.atomic_\w+\(|metal::texture\w+<ulong", (3, 1)),
    (r"\bcoherent device\b", (3, 2)),
    (r"metal::vertex_value<", (4, 0)),
];

/// The case's version, raised to the least at which wgpu would let `source` through.
pub fn version(source: &str, wanted: Version) -> Version {
    static USES: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(GATED.map(|(pattern, _)| format!("(?-u){pattern}"))).expect("valid patterns")
    });
    USES.matches(source).into_iter().map(|index| GATED[index].1).fold(wanted, Version::max)
}

/// What the first error of a log means. Later ones follow from the compiler's guesses.
pub fn refusal(error: String, log: String) -> Failure {
    if LIMITS.iter().any(|limit| error.contains(limit)) {
        Failure::ToolLimit { error, log }
    } else {
        Failure::Invalid { errors: vec![error], log }
    }
}

#[cfg(test)]
mod tests {
    use naga::back::msl;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn a_version_is_raised_only_for_a_feature_that_wgpu_gates() {
        let storage = |ty| format!("var<storage, read_write> g: {ty};");
        for (global, body, expected) in [
            (storage("u32"), "var long = g; var simd_sum = 1; g = long;", (1, 2)),
            (storage("u32"), "g = subgroupAdd(g);", (2, 3)),
            (storage("vec2<i64>"), "g += g;", (2, 3)),
            (storage("atomic<u64>"), "atomicMax(&g, 1lu);", (2, 4)),
            (storage("atomic<f32>"), "atomicAdd(&g, 1f);", (3, 0)),
            (format!("@coherent {}", storage("u32")), "g++;", (3, 2)),
            (
                "var g: texture_storage_2d<r32uint, atomic>;".into(),
                "textureAtomicAdd(g, vec2(0), 1u);",
                (3, 1),
            ),
        ] {
            let text = format!(
                "@group(0) @binding(0) {global} @compute @workgroup_size(1) fn main() {{ {body} }}"
            );
            let module = naga::front::wgsl::parse_str(&text).unwrap();
            let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
            let info = validator.validate(&module).unwrap();
            let options = msl::Options { lang_version: (1, 2), ..Default::default() };
            let (source, _) =
                msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert_eq!(super::version(&source, (1, 2)), expected, "{source}");
            assert_eq!(super::version(&source, (4, 0)), (4, 0));
        }
    }
}
