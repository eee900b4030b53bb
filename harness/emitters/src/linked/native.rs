//! naga's own option types for one unit, for emitters that pass them on to another naga.

use naga::back::{glsl, hlsl, msl, spv};
use naga_case::Case;

use super::legacy::writers::task::Task;
use super::legacy::{self, writers};
use crate::{Refusal, Unit};

/// What `legacy` is given for one unit.
pub struct NativeOptions {
    /// For the SPIR-V back end.
    pub spv: spv::Options<'static>,
    /// For the HLSL back end.
    pub hlsl: hlsl::Options,
    /// For the HLSL back end, for this pipeline.
    pub hlsl_pipeline: hlsl::PipelineOptions,
    /// For the MSL back end.
    pub msl: msl::Options,
    /// For the MSL back end, for this pipeline.
    pub msl_pipeline: msl::PipelineOptions,
    /// For the GLSL back end.
    pub glsl: glsl::Options,
    /// For the GLSL back end, which takes them beside its options.
    pub glsl_policies: naga::proc::BoundsCheckPolicies,
}

impl NativeOptions {
    /// Fails on a shader model or a vertex format that does not exist.
    pub fn new(case: &Case, unit: &Unit<'_>) -> Result<Self, Refusal> {
        let task = Task::new(&unit.module, &unit.info, unit, &case.options);
        Ok(Self {
            spv: writers::spv::options(&task),
            hlsl: writers::hlsl::options(&task).map_err(Refusal::Error)?,
            hlsl_pipeline: writers::hlsl::pipeline_options(&task),
            msl: writers::msl::options(&task),
            msl_pipeline: writers::msl::pipeline_options(&task).map_err(Refusal::Error)?,
            glsl: legacy::glsl::options(&task),
            glsl_policies: legacy::glsl::policies(&task),
        })
    }
}
