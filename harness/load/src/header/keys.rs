//! What a header can say, and the words for it.

use std::collections::BTreeMap;

use naga::ResourceBinding;
use naga_case::{Address, Compare, Sampler, Texture, WriterOptions};

/// The binding that a bare `input:` fills.
pub const INPUT: ResourceBinding = ResourceBinding { group: 0, binding: 0 };
/// The binding that a bare `expect:` is about.
pub const OUTPUT: ResourceBinding = ResourceBinding { group: 0, binding: 1 };

pub const ADDRESSES: [(&str, Address); 3] = [
    ("clamp", Address::ClampToEdge),
    ("repeat", Address::Repeat),
    ("mirror", Address::MirrorRepeat),
];
pub const COMPARES: [(&str, Compare); 2] =
    [("less", Compare::Less), ("greater-equal", Compare::GreaterEqual)];

/// What a header says.
#[derive(Debug, Default)]
pub struct Header {
    pub inputs: BTreeMap<ResourceBinding, Vec<Option<u32>>>,
    pub expected: BTreeMap<ResourceBinding, Vec<Option<u32>>>,
    /// Without their texels, which are in `inputs`.
    pub textures: BTreeMap<ResourceBinding, Texture>,
    pub samplers: BTreeMap<ResourceBinding, Sampler>,
    pub immediates: Option<Vec<Option<u32>>>,
    pub workgroups: Option<[u32; 3]>,
    pub entry_point: Option<String>,
    pub overrides: BTreeMap<String, f64>,
    pub options: WriterOptions,
    pub feature: Option<String>,
}
