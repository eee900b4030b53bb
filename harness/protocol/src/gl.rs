//! What OpenGL must be told beside GLSL, which says less of its bindings than other languages.

use std::collections::BTreeMap;

use naga::{ImageClass, ResourceBinding};
use serde::{Deserialize, Serialize};

use crate::Layout;
use crate::layout::{Binding, Kind};

/// The part of the GLSL back end's reflection data that running its code takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GlReflection {
    /// The resource behind each uniform block, storage block, texture and image, by its name.
    pub resources: BTreeMap<String, ResourceBinding>,
    /// The sampler that goes with a texture, by the name of the texture.
    pub samplers: BTreeMap<String, ResourceBinding>,
    /// Where in the immediate data each plain uniform starts, by its name.
    pub immediates: BTreeMap<String, u32>,
    /// How many clip distances are written.
    pub clip_distances: u32,
}

impl Layout {
    /// Each binding with its slot. wgpu-hal counts five kinds of resource apart.
    pub fn gl_slots(&self) -> impl Iterator<Item = (&Binding, u32)> {
        let mut next = [0u32; 5];
        self.bindings.iter().map(move |binding| {
            let next = &mut next[match binding.kind {
                Kind::Uniform => 0,
                Kind::Storage { .. } | Kind::AccelerationStructure => 1,
                Kind::Texture { class: ImageClass::Storage { .. }, .. } => 2,
                Kind::Texture { .. } => 3,
                Kind::Sampler { .. } => 4,
            }];
            let after = next.saturating_add(binding.count.unwrap_or(1));
            (binding, std::mem::replace(next, after))
        })
    }
}
