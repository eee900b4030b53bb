//! DXIL on a DX12 device: an emitter's own, or HLSL that the user's DXC compiles.
//!
//! hal itself binds the special constants, the dynamic offsets and the sampler heaps, at the
//! registers that `Layout` gave naga.

use naga_parity_protocol::{Answer, Code, EntryPoint, Failure, Request, Tool, Unavailable};
use wgpu::Features;

use super::adapter;
use super::execution::{Execution, Shader, probe_entry_point};
use super::open::Device;
use super::source_features::{Lacking, Need};
use crate::backend::{Backend, Started, skip};
use crate::dxc::Compiler;

const PROBE: &str = "[numthreads(1, 1, 1)] void probe() {}";
/// The shader models that naga writes and DXC compiles, the newest first.
const MINOR_MODELS: [u8; 10] = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
const MODEL_TOO_NEW: &str = "past the device's limit on the shader model";

const NEEDS: [Need; 6] = [
    (Features::SHADER_F16, "16-bit floats", r"half(?:[2-4](?:x[2-4])?)?|float16_t\w*"),
    (Features::SHADER_I16, "16-bit integers", r"u?int16_t[2-4]?"),
    (Features::SHADER_F64, "64-bit floats", r"double(?:[2-4](?:x[2-4])?)?"),
    (Features::SHADER_INT64, "64-bit integers", r"u?int64_t[2-4]?"),
    (Features::SHADER_INT64_ATOMIC_ALL_OPS, "64-bit atomics", r"Interlocked[A-Za-z]+64"),
    (Features::SUBGROUP, "subgroups", r"(?:Wave(?:Active|Get|Is|Prefix|Read)|QuadRead)[A-Za-z]+"),
];

/// The same needs in a listing of DXIL, mostly by the notes at its top.
const DXIL_NEEDS: [Need; 6] = [
    (Features::SHADER_F16, "16-bit types", "Use native low precision"),
    (Features::SHADER_I16, "16-bit types", "Use native low precision"),
    (Features::SHADER_F64, "64-bit floats", "Double-precision floating point"),
    (Features::SHADER_INT64, "64-bit integers", "64-Bit integer"),
    (Features::SHADER_INT64_ATOMIC_ALL_OPS, "64-bit atomics", r"64-bit Atomics|atomic\w+\.i64"),
    (Features::SUBGROUP, "subgroups", "Wave level operations"),
];

struct Dx12 {
    device: Device,
    compiler: Compiler,
    newest_model: (u8, u8),
    lacking: Lacking,
    lacking_in_dxil: Lacking,
}

pub fn start(wanted: Option<&str>) -> Started {
    adapter::require(wgpu::Backend::Dx12)?;
    let mut compiler = Compiler::find()?;
    // wgpu compiles nothing here, but with FXC it would hide every feature of shader model 6.
    let mut options = wgpu::BackendOptions::default();
    let dxc_path = compiler.library().to_string_lossy().into_owned();
    options.dx12.shader_compiler = wgpu::Dx12Compiler::DynamicDxc { dxc_path };
    let device = Device::open(wgpu::Backend::Dx12, wanted, options)?;

    // wgpu does not tell the device's shader model, but a pipeline for a newer one is refused.
    let newest_model = MINOR_MODELS.into_iter().map(|minor| (6, minor)).find(|&model| {
        let dxil = compiler.dxil(PROBE, &probe_entry_point(), model);
        dxil.is_ok_and(|dxil| device.accepts_probe(Shader::Dxil(&dxil)))
    });
    let newest_model = newest_model.ok_or_else(|| Unavailable {
        reason: format!("{} takes no DXIL from {}", device.tool.name, compiler.version()),
        remedy: "keep dxil.dll beside dxcompiler.dll, and update the driver".into(),
    })?;
    let [lacking, lacking_in_dxil] =
        [NEEDS, DXIL_NEEDS].map(|needs| Lacking::new(&needs, device.device.features()));
    Ok(Box::new(Dx12 { device, compiler, newest_model, lacking, lacking_in_dxil }))
}

impl Dx12 {
    /// Compiles for the case's shader model, or for the device's if that is older.
    fn dxil(
        &mut self,
        source: &str,
        entry: &EntryPoint,
        model: (u8, u8),
    ) -> Result<Vec<u8>, Failure> {
        let usable = model.min(self.newest_model);
        match self.compiler.dxil(source, entry, usable) {
            Err(Failure::Invalid { .. }) if usable < model => {
                self.compiler.dxil(source, entry, model)?;
                skip(MODEL_TOO_NEW)
            }
            compiled => compiled,
        }
    }

    /// An emitter's own DXIL, signed, if the device can run it.
    fn admit(&mut self, container: &[u8]) -> Result<Vec<u8>, Failure> {
        let signed = self.compiler.validate(container)?;
        let listing = self.compiler.listing(&signed)?;
        self.lacking_in_dxil.check(&listing)?;
        if shader_model(&listing) > Some(self.newest_model) {
            return skip(MODEL_TOO_NEW);
        }
        Ok(signed)
    }
}

/// From the line of metadata `!2 = !{!"cs", i32 6, i32 5}`.
fn shader_model(listing: &str) -> Option<(u8, u8)> {
    let (_, rest) = listing.split_once(r#"!{!"cs", i32 "#)?;
    let (major, minor) = rest.split_once('}')?.0.split_once(", i32 ")?;
    major.parse().ok().zip(minor.parse().ok())
}

impl Backend for Dx12 {
    fn tool(&self) -> Tool {
        let (Tool { version, .. }, (major, minor)) = (&self.device.tool, self.newest_model);
        let version =
            format!("{version}, shader model {major}.{minor}, {}", self.compiler.version());
        Tool { version, ..self.device.tool.clone() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let Execution { code, entry, layout, dispatch } = request.try_into()?;
        let dxil = match code {
            Code::Hlsl { source, shader_model } => {
                self.lacking.check(&source)?;
                self.dxil(&source, &entry, shader_model)?
            }
            Code::Dxil { container, .. } => self.admit(&container)?,
            Code::Spirv(_) | Code::Msl { .. } => return skip("DX12 takes only HLSL and DXIL"),
        };
        self.device.run(Shader::Dxil(&dxil), &entry, &layout, &dispatch).map(Answer::Outputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_that_the_device_lacks_is_skipped_and_a_name_like_it_is_not() {
        let lacking = Lacking::new(&NEEDS, Features::SHADER_INT64);
        assert_eq!(lacking.check("half2x3 m;"), skip("the device has no 16-bit floats"));
        assert_eq!(lacking.check("WaveActiveSum(x)"), skip("the device has no subgroups"));
        assert_eq!(lacking.check("uint64_t half_ = double_1 + behalf + Wavelength;"), Ok(()));
    }

    #[test]
    fn a_listing_tells_its_needs_and_its_model() {
        let listing = r#"; Note: shader requires additional functionality:
;       64-Bit integer
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
!2 = !{!"cs", i32 6, i32 5}"#;
        let check = |features| Lacking::new(&DXIL_NEEDS, features).check(listing);
        assert_eq!(check(Features::empty()), skip("the device has no 64-bit integers"));
        assert_eq!(check(Features::SHADER_INT64), Ok(()));
        assert_eq!(shader_model(listing), Some((6, 5)));
    }
}
