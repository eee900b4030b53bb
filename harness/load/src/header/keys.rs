//! What a header can say, and the words for it.

use std::collections::BTreeMap;

use naga::ResourceBinding;
use naga_case::{Address, Compare, GlslOptions, Sampler, Texture, WriterOptions};

use super::draw::{DrawLines, TOPOLOGIES};
use crate::Claim;

/// Each key, and what its value looks like.
pub const KEYS: [(&str, Shape); 17] = [
    ("input", Shape::Words),
    ("expect", Shape::Words),
    ("texture", Shape::Settings(|word| ron::from_str::<naga::StorageFormat>(word).is_ok())),
    ("sampler", Shape::Settings(|word| ["linear", "nearest"].contains(&word))),
    ("immediates", Shape::Words),
    ("workgroups", Shape::Words),
    (
        "draw",
        Shape::Settings(|word| TOPOLOGIES.iter().any(|it| it.0 == word) || word.contains('=')),
    ),
    ("attributes", Shape::Settings(|word| word.starts_with("stride="))),
    ("vertices", Shape::Words),
    ("pixels", Shape::Words),
    ("depths", Shape::Words),
    ("entry", Shape::Function),
    ("override", Shape::Override),
    ("options", Shape::Record),
    ("feature", Shape::Text),
    ("verdict", Shape::Settings(|word| ["accepted", "refused"].contains(&word))),
    ("spelling", Shape::Words),
];

/// What a value looks like. It tells a header line from prose that starts with the same word.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Numbers.
    Words,
    /// A number or a truth value, with a name before the colon.
    Override,
    /// A struct in RON.
    Record,
    /// The name of a function of the shader.
    Function,
    /// A list whose first word passes this test.
    Settings(fn(&str) -> bool),
    /// Anything.
    Text,
}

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
    pub glsl: GlslOptions,
    pub feature: Option<String>,
    pub claim: Option<Claim>,
    pub spelling: Option<u32>,
    pub draw: DrawLines,
}

impl Header {
    /// Whether its author has chosen what runs, or on what.
    pub fn describes_work(&self) -> bool {
        self.entry_point.is_some()
            || !self.inputs.is_empty()
            || !self.expected.is_empty()
            || self.draw != DrawLines::default()
    }
}
