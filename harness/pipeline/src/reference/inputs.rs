//! A case's inputs and options, as the interpreter takes them.

use naga::back::spv::WriterFlags;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::{ImageClass, Module, StorageAccess, StorageFormat, TypeInner};
use naga_case::{Case, ColorTarget, Dispatch, Draw, Resource, WriterOptions};
use naga_interp as interp;
use naga_parity_emitters::BackEnd;
use naga_parity_protocol::Outputs;

pub fn dispatch<'a>(dispatch: &'a Dispatch, case: &Case) -> interp::Dispatch<'a> {
    interp::Dispatch::from_case(dispatch, &case.overrides)
}

/// The bytes of each buffer and texture.
pub fn bytes(dispatch: &Dispatch) -> Outputs {
    let bytes = dispatch.resources.iter().filter_map(|(at, resource)| match resource {
        Resource::Buffer(bytes) => Some((*at, bytes.clone())),
        Resource::Texture(texture) => Some((*at, texture.texels.clone())),
        Resource::Sampler(_) => None,
    });
    bytes.collect()
}

/// What each target of a draw holds before it.
pub fn cleared_targets(case: &Case) -> Outputs {
    let (Some(draw), Some(fragment)) = (&case.draw, case.executed_stages().pop()) else {
        return Outputs::new();
    };
    let (float, pixels) = (Draw::CLEAR_FLOAT as f32, (draw.size[0] * draw.size[1]) as usize);
    let colors = draw.color_targets(&case.module, &case.module.entry_points[fragment]);
    let cleared = |target: &ColorTarget| match target.format {
        StorageFormat::Rgba16Float => half::f16::from_f32(float).to_le_bytes().repeat(4 * pixels),
        StorageFormat::Rgba32Float => float.to_le_bytes().repeat(4 * pixels),
        _ => Draw::CLEAR_INTEGER.to_le_bytes().repeat(4 * pixels),
    };
    let depth = (Draw::DEPTH, float.to_le_bytes().repeat(pixels));
    colors.iter().map(|target| (target.at(), cleared(target))).chain([depth]).collect()
}

/// Whether SPIR-V is to turn a draw upside down. wgpu flips the viewport instead.
pub fn flips_y(writer: &WriterOptions) -> bool {
    writer.spv.flags & WriterFlags::ADJUST_COORDINATE_SPACE.bits() != 0
}

/// What defines the results that a language leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// A back end of naga 31 under the options of the case or, without one, the IR.
    Of(Option<BackEnd>),
    /// The GLSL back end with the series of fixes.
    GuardedGlsl,
    /// Tint, which clamps indices into values and variables, and leaves resources to the driver.
    Tint,
    /// Nothing does: a driver gets the GLSL or SPIR-V that a person wrote.
    Nothing,
}

impl From<Option<BackEnd>> for Promise {
    fn from(back_end: Option<BackEnd>) -> Self {
        Self::Of(back_end)
    }
}

pub fn options(case: &Case, promise: Promise) -> interp::Options {
    let unchecked = BoundsCheckPolicies::default();
    let mut options = interp::Options::from(&WriterOptions::default());
    match promise {
        Promise::Of(back_end) => options = of_back_end(case, back_end),
        Promise::GuardedGlsl => {
            options = of_back_end(case, Some(BackEnd::Glsl));
            (options.defines_edge_cases, options.int_div_checks) = (true, true);
            let image_load = options.bounds_checks.image_load;
            options.bounds_checks =
                BoundsCheckPolicies { image_load, ..case.options.bounds_checks };
        }
        Promise::Tint => {
            options.bounds_checks =
                BoundsCheckPolicies { index: BoundsCheckPolicy::Restrict, ..unchecked }
        }
        Promise::Nothing => {
            (options.defines_edge_cases, options.zero_initialize_workgroup_memory) = (false, false);
            options.bounds_checks = unchecked;
        }
    }
    options
}

fn of_back_end(case: &Case, back_end: Option<BackEnd>) -> interp::Options {
    let writer = &case.options;
    let mut options = interp::Options::from(writer);
    if back_end == Some(BackEnd::Spv) {
        options.flip_y = flips_y(writer);
        options.clamp_frag_depth = writer.spv.flags & WriterFlags::CLAMP_FRAG_DEPTH.bits() != 0;
    }
    if back_end == Some(BackEnd::Hlsl) {
        // Direct3D clamps a depth, but Vulkan, which may stand in for it, does not.
        options.clamp_frag_depth = false;
        // HLSL can only restrict, and leaves storage buffers and textures to Direct3D.
        let unchecked = BoundsCheckPolicy::Unchecked;
        let restrict_if = |on| if on { BoundsCheckPolicy::Restrict } else { unchecked };
        let restricts = writer.bounds_checks.index != unchecked;
        options.bounds_checks =
            BoundsCheckPolicies { index: restrict_if(restricts), ..BoundsCheckPolicies::default() };
        options.uniform_checks =
            Some(restrict_if(restricts && writer.hlsl.restrict_buffer_indexing));
        options.int_div_checks = true;
    }
    if back_end == Some(BackEnd::Glsl) {
        // naga guards neither arithmetic nor indices there, nor loads from a storage texture.
        options.defines_edge_cases = false;
        options.clamp_frag_depth = false;
        options.bounds_checks = BoundsCheckPolicies::default();
        if case.glsl.checks_image_loads() && !loads_from_storage_textures(&case.module) {
            options.bounds_checks.image_load = writer.bounds_checks.image_load;
        }
    }
    options
}

fn loads_from_storage_textures(module: &Module) -> bool {
    module.types.iter().any(|(_, ty)| {
        matches!(ty.inner, TypeInner::Image { class: ImageClass::Storage { access, .. }, .. }
            if access.contains(StorageAccess::LOAD))
    })
}
