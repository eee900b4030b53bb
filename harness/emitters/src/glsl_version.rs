//! Chooses the version of GLSL for a shader, so that both sides write the same one.

use naga::StorageFormat::{R32Float, R32Sint, R32Uint};
use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::proc::BoundsCheckPolicies;
use naga::valid::ModuleInfo;
use naga::{ImageClass, Module, StorageAccess, TypeInner};
use naga_case::{GlslOptions, GlslVersion};
use naga_parity_support::catch_panic;

/// The version for what no ES has, such as `f64`.
const BEYOND_ES: u16 = 450;

/// What the GLSL back end is given. The types are `naga-types`', which every linked naga shares.
#[derive(Clone, Copy, Debug)]
pub struct GlslTarget {
    pub(crate) version: Version,
    pub(crate) flags: u32,
    pub(crate) checks_image_loads: bool,
}

/// In ES, a shader both reads and writes only images of one 32-bit channel.
fn es_has_the_images_of(module: &Module) -> bool {
    module.types.iter().all(|(_, ty)| match ty.inner {
        TypeInner::Image { class: ImageClass::Storage { format, access }, .. } => {
            !access.contains(StorageAccess::LOAD | StorageAccess::STORE)
                || matches!(format, R32Float | R32Sint | R32Uint)
        }
        _ => true,
    })
}

impl GlslTarget {
    /// The oldest version that `wanted` allows, in which naga 31 finds all that these entry points need.
    pub(crate) fn new(
        wanted: GlslOptions,
        module: &Module,
        info: &ModuleInfo,
        entry_points: &[usize],
    ) -> Self {
        let (first, later) = match wanted.version {
            GlslVersion::WebGl => (Version::Embedded { version: 300, is_webgl: true }, BEYOND_ES),
            GlslVersion::Es(number) => (Version::new_gles(number), BEYOND_ES),
            GlslVersion::Core(number) => (Version::Desktop(number), number.saturating_add(1)),
        };
        let es = [310, 320].map(Version::new_gles).into_iter().filter(|it| *it > first);
        let core = [400, 420, 430, 450].into_iter().filter(|&it| it >= later).map(Version::Desktop);
        let suffices = |&version: &Version| {
            let options = Options { version, ..Options::default() };
            entry_points.iter().map(|&index| &module.entry_points[index]).all(|entry| {
                let pipeline = PipelineOptions {
                    shader_stage: entry.stage,
                    entry_point: entry.name.clone(),
                    multiview: None,
                };
                let (out, policies) = (String::new(), BoundsCheckPolicies::default());
                let start =
                    || Writer::new(out, module, info, &options, &pipeline, policies).is_ok();
                catch_panic(start).unwrap_or(true)
            })
        };
        let fits = |version: &Version| !version.is_es() || es_has_the_images_of(module);
        let mut ladder = [first].into_iter().chain(es).chain(core).filter(fits);
        let version =
            first.is_supported().then(|| ladder.find(suffices)).flatten().unwrap_or(first);
        // The flag promises an extension, which the reference compiler has only in these versions.
        let has_parameters = version >= Version::Desktop(440);
        let lacked = if has_parameters { 0 } else { WriterFlags::DRAW_PARAMETERS.bits() };
        let checks_image_loads = wanted.checks_image_loads();
        Self { version, flags: wanted.flags & !lacked, checks_image_loads }
    }

    /// Whether it has the flags without which OpenGL draws in another way than WebGPU.
    pub fn suits_draws(self) -> bool {
        self.flags & GlslOptions::FOR_DRAWS == GlslOptions::FOR_DRAWS
    }

    /// Its version as `naga-cli` names it, such as `es310`.
    pub fn profile(self) -> String {
        match self.version {
            Version::Desktop(number) => format!("core{number}"),
            Version::Embedded { version, .. } => format!("es{version}"),
        }
    }
}
