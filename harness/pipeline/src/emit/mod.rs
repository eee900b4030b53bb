//! Emitters: what turns a module into SPIR-V, HLSL or MSL.

pub(crate) mod limits;
mod linked;
mod spec;
mod unit;

use naga_parity_protocol::{Code, EntryPoint, Program};
use naga_smith::Case;

pub use linked::{NativeOptions, back_end_times};
pub use spec::EmitterSpec;
pub use unit::{Scope, Unit};

use crate::validate::causes;
use crate::{Target, load, panics};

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

    /// Whether it reads WGSL and SPIR-V with front ends of its own, and not with the linked naga's.
    fn has_front_ends(&self) -> bool {
        false
    }

    /// The module that its SPIR-V front end makes of `words`. Unless it must be `exact`, any module
    /// that means the same will do.
    fn read_spirv(&self, words: &[u32], _exact: bool) -> Result<naga::Module, Refusal> {
        panics::catch(|| load::parse_spirv(words))
            .map_err(Refusal::Panic)?
            .map_err(|error| Refusal::Error(causes(&error)))
    }

    /// Whether it can write all entry points at once. If not, neither emitter is asked to.
    fn writes_whole_modules(&self) -> bool {
        true
    }

    /// Writes every unit for every target: the first unit for each target, then the second.
    fn emit(&self, job: &Job<'_>) -> Vec<Emission>;
}

/// What an emitter is asked to write.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The case, as it was before overrides were applied.
    pub case: &'a Case,
    /// The WGSL that its module was read from, for an emitter with a front end of its own.
    pub wgsl: Option<&'a str>,
    /// The same for SPIR-V.
    pub spirv: Option<&'a [u32]>,
    /// The ways to write it.
    pub units: &'a [Unit<'a>],
    /// The languages to write it in.
    pub targets: &'a [Target],
}

/// What came of writing one unit for one target.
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

/// Why there is no output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The back end returned this error.
    #[error("{0}")]
    Error(String),
    /// The back end panicked: the place and the message.
    #[error("{0}")]
    Panic(String),
    /// The emitter's process died.
    #[error("{0}")]
    Crash(String),
    /// The emitter did not end in time.
    #[error("{0}")]
    Timeout(String),
    /// This emitter lacks a feature that the case needs, as an old release may.
    #[error("{0}")]
    Lacks(String),
}

impl Written {
    /// The code as the diff takes it.
    pub fn output(&self) -> naga_parity_diff::Output<'_> {
        use naga_parity_diff::Output;
        match &self.code {
            Code::Spirv(words) => Output::Spirv(words),
            Code::Hlsl { source, .. } => Output::Hlsl(source),
            Code::Msl { source, .. } => Output::Msl(source),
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

/// Writes one unit of a case for one target.
pub fn emit_one(emitter: &dyn Emitter, case: &Case, unit: &Unit<'_>, target: Target) -> Emission {
    let job = Job {
        case,
        wgsl: None,
        spirv: None,
        units: std::slice::from_ref(unit),
        targets: &[target],
    };
    emitter.emit(&job).swap_remove(0)
}
