//! Turns code into DXIL that one DX12 device can run, or says what the device lacks.

use naga_parity_protocol::{Code, EntryPoint, Failure, Unavailable};
use wgpu::Features;

use super::execution::probe_entry_point;
use super::source_features::{Lacking, Need};
use crate::backend::skip;
use crate::dxc::{Compiler, Model};

const EMPTY: &str = "[numthreads(1, 1, 1)] void probe() {}";
/// Division and conversion are an extension of Direct3D's doubles, so this needs both.
const DOUBLES: &str = "groupshared double d;
[numthreads(1, 1, 1)] void probe(uint i : SV_GroupIndex) { d /= double(i + 1); }";
const MODEL_TOO_NEW: &str = "past the device's limit on the shader model";

/// What a listing needs, mostly by the notes at its top.
const NEEDS: [Need; 5] = [
    (Features::SHADER_F16, "16-bit types", "Use native low precision"),
    (Features::SHADER_F64, "64-bit floats", "Double-precision"),
    (Features::SHADER_INT64, "64-bit integers", "64-Bit integer"),
    (Features::SHADER_INT64_ATOMIC_ALL_OPS, "64-bit atomics", r"64-bit Atomics|atomic\w+\.i64"),
    (Features::SUBGROUP, "subgroups", "Wave level operations"),
];

pub struct Gate {
    compiler: Compiler,
    newest_model: Model,
    lacking: Lacking,
}

impl Gate {
    /// wgpu tells neither a device's shader model nor whether it has doubles. But Direct3D refuses
    /// a pipeline that needs more than the device has, so `accepts` is asked.
    pub fn new(
        mut compiler: Compiler,
        adapter: &str,
        mut features: Features,
        mut accepts: impl FnMut(&[u8]) -> bool,
    ) -> Result<Self, Unavailable> {
        let ((major, newest), version) = (compiler.newest_model(), compiler.version().to_owned());
        let mut takes = |source, model| {
            compiler.dxil(source, &probe_entry_point(), model).is_ok_and(|dxil| accepts(&dxil))
        };
        let mut models = (0..=newest).rev().map(|minor| (major, minor));
        let newest_model =
            models.find(|&model| takes(EMPTY, model)).ok_or_else(|| Unavailable {
                reason: format!("{adapter} takes no DXIL from {version}"),
                remedy: "keep dxil.dll beside dxcompiler.dll, and update the driver".into(),
            })?;
        features.set(Features::SHADER_F64, takes(DOUBLES, newest_model));
        Ok(Self { compiler, newest_model, lacking: Lacking::new(&NEEDS, features) })
    }

    pub fn version(&self) -> String {
        let (major, minor) = self.newest_model;
        format!("shader model {major}.{minor}, {}", self.compiler.version())
    }

    /// Signed DXIL, if the device can run it.
    pub fn admit(&mut self, code: &Code, entry: &EntryPoint) -> Result<Vec<u8>, Failure> {
        let dxil = match code {
            Code::Hlsl { source, shader_model } => self.compile(source, entry, *shader_model)?,
            Code::Dxil { container, .. } => self.compiler.validate(container)?,
            Code::Spirv(_) | Code::Msl { .. } | Code::Glsl { .. } => {
                return skip("DX12 takes only HLSL and DXIL");
            }
        };
        let listing = self.compiler.listing(&dxil)?;
        self.lacking.check(&listing)?;
        if shader_model(&listing) > Some(self.newest_model) {
            return skip(MODEL_TOO_NEW);
        }
        Ok(dxil)
    }

    /// Compiles for the device's shader model at most, or else for the one that the source needs.
    fn compile(
        &mut self,
        source: &str,
        entry: &EntryPoint,
        model: Model,
    ) -> Result<Vec<u8>, Failure> {
        match self.compiler.dxil_up_to(self.newest_model, source, entry, model) {
            Err(Failure::Invalid { .. }) => self.compiler.dxil(source, entry, model),
            compiled => compiled,
        }
    }
}

/// From the line of metadata `!2 = !{!"cs", i32 6, i32 5}`, or its like for another stage.
fn shader_model(listing: &str) -> Option<Model> {
    let after = |stage| listing.split_once(&format!(r#"!{{!"{stage}", i32 "#));
    let (_, rest) = ["cs", "vs", "ps"].into_iter().find_map(after)?;
    let (major, minor) = rest.split_once('}')?.0.split_once(", i32 ")?;
    major.parse().ok().zip(minor.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The real DXC, before a device that refuses what Direct3D would.
    fn gate(reader: &mut Compiler, model: Model, features: Features, doubles: bool) -> Gate {
        let accepts = |dxil: &[u8]| {
            let listing = reader.listing(dxil).unwrap();
            shader_model(&listing).unwrap() <= model
                && (doubles || !listing.contains("Double-precision extensions"))
        };
        Gate::new(Compiler::find().unwrap(), "a double", features, accepts).unwrap()
    }

    #[test]
    fn a_device_gets_only_what_it_has() {
        let mut reader = Compiler::find().unwrap();
        let mut gates = [
            gate(&mut reader, (6, 1), Features::SHADER_INT64, true),
            gate(&mut reader, (6, 6), Features::SHADER_INT64, false),
            gate(&mut reader, (6, 6), Features::all(), true),
        ];
        let lacks = |what| Err(format!("skipped: the device has no {what}"));
        let (wide, short) = (|| lacks("64-bit atomics"), || lacks("16-bit types"));
        for (body, expected) in [
            ("b.Store(0, 1);", [Ok((6, 1)), Ok((6, 4)), Ok((6, 4))]),
            ("n = b.Load(0); b.InterlockedAdd(4, 1);", [Ok((6, 1)), Ok((6, 6)), Ok((6, 6))]),
            ("InterlockedAdd(n, 1uL);", [wide(), wide(), Ok((6, 6))]),
            ("b.InterlockedMax64(0, n);", [wide(), wide(), Ok((6, 6))]),
            ("b.Store(0, b.Load<int16_t>(0));", [short(), short(), Ok((6, 4))]),
            (
                "b.Store(0, b.Load<double>(0) * 3);",
                [Ok((6, 1)), lacks("64-bit floats"), Ok((6, 4))],
            ),
        ] {
            let source = format!(
                "RWByteAddressBuffer b; groupshared uint64_t n;
                [numthreads(1, 1, 1)] void probe() {{ {body} }}"
            );
            let code = Code::Hlsl { source, shader_model: (6, 4) };
            let admitted = gates.each_mut().map(|gate| {
                let dxil = gate.admit(&code, &probe_entry_point()).map_err(|it| it.to_string())?;
                Ok(shader_model(&reader.listing(&dxil).unwrap()).unwrap())
            });
            assert_eq!(admitted, expected, "{body}");
        }

        let container = reader.dxil(EMPTY, &probe_entry_point(), (6, 2)).unwrap();
        let own = Code::Dxil { container, listing: String::new() };
        assert_eq!(gates[0].admit(&own, &probe_entry_point()), skip(MODEL_TOO_NEW));
        let broken = Code::Hlsl { source: "void probe() { x; }".into(), shader_model: (6, 4) };
        let refused = gates[0].admit(&broken, &probe_entry_point());
        assert!(matches!(refused, Err(Failure::Invalid { .. })), "{refused:?}");
    }
}
