//! What this route cannot run faithfully. It is decided from the text, before compiling.

use std::sync::LazyLock;

use naga::{ImageClass, StorageFormat};
use naga_parity_protocol::Layout;
use naga_parity_protocol::layout::{Binding, Kind};
use regex::RegexSet;

/// Patterns in naga's HLSL, each with the reason for the skip. naga reserves every word in them.
const IN_SOURCE: &[(&str, &str)] = &[
    (r"Interlocked[A-Za-z]+64", "DXC's SPIR-V output has no 64-bit atomics on buffers"),
    (r"naga_(modf|frexp)\(double", "DXC's SPIR-V output has no `modf` or `frexp` of doubles"),
];

/// Why the program is skipped, if it is.
pub fn find(source: &str, layout: &Layout) -> Option<&'static str> {
    static PATTERNS: LazyLock<RegexSet> =
        LazyLock::new(|| RegexSet::new(IN_SOURCE.iter().map(|(pattern, _)| pattern)).unwrap());
    let in_source = || PATTERNS.matches(source).iter().next().map(|index| IN_SOURCE[index].1);
    layout.bindings.iter().find_map(in_binding).or_else(in_source)
}

fn in_binding(binding: &Binding) -> Option<&'static str> {
    use ImageClass::{External, Storage};
    match binding.kind {
        _ if binding.count.is_some() => Some("binding arrays are not moved to Vulkan"),
        Kind::Texture { class: External, .. } => Some("external textures are not moved to Vulkan"),
        Kind::Texture { class: Storage { format: StorageFormat::Bgra8Unorm, .. }, .. } => {
            Some("DXC's SPIR-V output has no bgra8unorm storage textures")
        }
        _ => None,
    }
}
