//! What every emitter can do, and what it gives.

use naga::back::wgsl;
use naga::front::{glsl, spv};
use naga::valid::ModuleInfo;
use naga_case::Case;
use naga_parity_protocol::{Code, EntryPoint, GlReflection, Program};
use naga_parity_support::{catch_panic, causes};

use crate::{BackEnd, Overrides, Probes, Reading, Refusal, Unit};

/// One build of naga's back ends, or something that stands in for them.
pub trait Emitter: Send + Sync {
    /// Its name in reports.
    fn name(&self) -> String;

    /// Whether it understands this module as IR. If not, the case reaches both emitters as WGSL.
    fn takes_ir(&self, _module: &naga::Module) -> bool {
        true
    }

    /// Whether it can write a warm-up module first. If not, cases lose theirs.
    fn reuses_writers(&self) -> bool {
        true
    }

    /// Whether it reads shaders with front ends of its own, and not with the linked naga's.
    fn has_front_ends(&self) -> bool {
        false
    }

    /// Whether it is naga with the series of fixes, which needs no way round the bugs that those fix.
    fn has_fixes(&self) -> bool {
        false
    }

    /// Its probes, if it was built with them on the lines that it changes.
    fn probes(&self) -> Option<&Probes> {
        None
    }

    /// The module that its WGSL front end makes of `text`.
    fn read_wgsl(&self, text: &str) -> Result<naga::Module, Refusal> {
        catch_panic(|| naga::front::wgsl::parse_str(text))
            .map_err(Refusal::Panic)?
            .map_err(|error| Refusal::Error(error.message().into()))
    }

    /// What its WGSL front end and its validator make of `text`. If every override has a value, it
    /// applies those too.
    fn try_wgsl(&self, text: &str, overrides: &Overrides) -> Result<Reading, Refusal> {
        crate::reading::front_end::try_wgsl(text, overrides, std::convert::identity)
    }

    /// `module` as its WGSL writer gives it.
    fn write_wgsl(&self, module: &naga::Module, info: &ModuleInfo) -> Result<String, Refusal> {
        catch_panic(|| wgsl::write_string(module, info, wgsl::WriterFlags::empty()))
            .map_err(Refusal::Panic)?
            .map_err(|error| Refusal::Error(error.to_string()))
    }

    /// The module that its SPIR-V front end makes of `words`. Unless it must be `exact`, any module
    /// that means the same will do.
    fn read_spirv(&self, words: &[u32], _exact: bool) -> Result<naga::Module, Refusal> {
        catch_panic(|| spv::Frontend::new(words.iter().copied(), &Default::default()).parse())
            .map_err(Refusal::Panic)?
            .map_err(|error| Refusal::Error(causes(&error)))
    }

    /// The module that its GLSL front end makes of `text`, or any that means the same.
    fn read_glsl(&self, text: &str, stage: naga::ShaderStage) -> Result<naga::Module, Refusal> {
        catch_panic(|| glsl::Frontend::default().parse(&stage.into(), text))
            .map_err(Refusal::Panic)?
            .map_err(|all| Refusal::Error(all.errors[0].to_string()))
    }

    /// Whether it can write all entry points at once. If not, neither emitter is asked to.
    fn writes_whole_modules(&self) -> bool {
        true
    }

    /// Writes every unit for every back end: the first unit for each, then the second.
    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission>;
}

/// What an emitter is asked to write.
#[derive(Clone, Copy)]
pub struct EmitRequest<'a> {
    /// The case, as it was before overrides were applied.
    pub case: &'a Case,
    /// The WGSL that its module was read from, for an emitter with a front end of its own.
    pub wgsl: Option<&'a str>,
    /// The same for SPIR-V.
    pub spirv: Option<&'a [u32]>,
    /// The same for GLSL.
    pub glsl: Option<(&'a str, naga::ShaderStage)>,
    /// The ways to write it.
    pub units: &'a [Unit<'a>],
    /// The languages to write it in.
    pub back_ends: &'a [BackEnd],
}

/// What came of writing one unit for one back end.
pub type Emission = Result<Written, Refusal>;

/// A back end's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The code.
    pub code: Code,
    /// What the back end said about the code.
    pub reflection: Reflection,
}

/// What a back end says about its output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reflection {
    /// The translated name of each entry point, or why it was left out.
    pub entry_points: Vec<Result<String, String>>,
    /// The SPIR-V capabilities used, by name, sorted.
    pub capabilities: Vec<String>,
}

impl Written {
    /// What the GLSL back end said about the code, which is part of how that runs.
    pub fn gl_reflection(&self) -> Option<&GlReflection> {
        if let Code::Glsl { reflection, .. } = &self.code { Some(reflection) } else { None }
    }

    /// The code as the diff takes it.
    pub fn output(&self) -> naga_parity_diff::Output<'_> {
        use naga_parity_diff::Output;
        match &self.code {
            Code::Spirv(words) => Output::Spirv(words),
            Code::Hlsl { source, .. } => Output::Hlsl(source),
            Code::Msl { source, .. } => Output::Msl(source),
            Code::Glsl { source, .. } => Output::Glsl(source),
            Code::Dxil { listing, .. } => Output::Dxil(listing),
        }
    }

    /// The code as a worker takes it. `unit` is the one that it was written from.
    pub fn program(&self, unit: &Unit<'_>) -> Program {
        let translated = unit.module.entry_points.iter().zip(&self.reflection.entry_points);
        let entry_points = translated.filter_map(|(entry_point, name)| {
            let naga::EntryPoint { stage, workgroup_size, .. } = *entry_point;
            Some(EntryPoint { name: name.clone().ok()?, stage, workgroup_size })
        });
        Program {
            code: self.code.clone(),
            entry_points: entry_points.collect(),
            layout: unit.layout.clone().unwrap_or_default(),
        }
    }
}

/// Writes one unit of a case for one back end.
pub fn emit_one(
    emitter: &dyn Emitter,
    case: &Case,
    unit: &Unit<'_>,
    back_end: BackEnd,
) -> Emission {
    let request = EmitRequest {
        case,
        wgsl: None,
        spirv: None,
        glsl: None,
        units: std::slice::from_ref(unit),
        back_ends: &[back_end],
    };
    emitter.emit(&request).swap_remove(0)
}
