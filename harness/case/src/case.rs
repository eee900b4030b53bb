//! A case: a module, how to write it, and how to run it.

use std::collections::BTreeMap;

use naga::{Module, ShaderStage};

use crate::{Dispatch, Draw, GlslOptions, WriterOptions};

/// A module with everything needed to translate it and, if it has a dispatch, to run it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Case {
    /// The shader. It may hold overrides.
    pub module: Module,
    /// Values for overrides, keyed as naga's `process_overrides` wants them: by id, else by name.
    pub overrides: BTreeMap<String, f64>,
    /// The options of the SPIR-V, HLSL and MSL back ends, and those that all share.
    pub options: WriterOptions,
    /// A module without overrides that the same `Writer` writes first.
    pub warm_up: Option<Module>,
    /// Present when the case is meant for execution.
    pub dispatch: Option<Dispatch>,
    /// Present when the dispatch is of a fragment stage.
    #[cfg_attr(feature = "serde", serde(default))]
    pub draw: Option<Draw>,
    /// The options of the GLSL back end.
    #[cfg_attr(feature = "serde", serde(default))]
    pub glsl: GlslOptions,
}

impl Case {
    /// The indices of the entry points that run: a compute stage, or a vertex and a fragment stage.
    /// There are none if a name is not in the module.
    pub fn executed_stages(&self) -> Vec<usize> {
        let last = self.dispatch.as_ref().map(|dispatch| &dispatch.entry_point);
        let stages = match &self.draw {
            Some(draw) => {
                vec![(ShaderStage::Vertex, Some(&draw.vertex_stage)), (ShaderStage::Fragment, last)]
            }
            None => vec![(ShaderStage::Compute, last)],
        };
        let index = |(stage, name): (_, Option<&String>)| {
            let mut entry_points = self.module.entry_points.iter();
            entry_points.position(|entry| entry.stage == stage && Some(&entry.name) == name)
        };
        stages.into_iter().map(index).collect::<Option<_>>().unwrap_or_default()
    }

    /// Names the entry points that run, given in the order of [`Self::executed_stages`].
    pub fn name_executed_stages(&mut self, names: impl IntoIterator<Item = String>) {
        let vertex = self.draw.iter_mut().map(|draw| &mut draw.vertex_stage);
        let last = self.dispatch.iter_mut().map(|dispatch| &mut dispatch.entry_point);
        vertex.chain(last).zip(names).for_each(|(old, new)| *old = new);
    }

    /// The fragment stage that HLSL trims the outputs of the entry point `index` to. A draw is
    /// always linked, as in wgpu.
    pub fn linked_fragment_stage(&self, index: usize) -> Option<usize> {
        let entry_points = &self.module.entry_points;
        match self.executed_stages()[..] {
            [vertex, fragment] if vertex == index => Some(fragment),
            _ if self.options.hlsl.link_fragment_stage
                && entry_points[index].stage == ShaderStage::Vertex =>
            {
                entry_points.iter().position(|entry| entry.stage == ShaderStage::Fragment)
            }
            _ => None,
        }
    }
}
