//! The emitters that are linked into the program.
//!
//! Their nagas have distinct Rust types, so `writers` is compiled once against each.

mod fixed;
mod native;

pub use fixed::Fixed;
pub use native::NativeOptions;

use std::time::Duration;

use naga_case::WriterOptions;

use crate::{Emission, EmitRequest, Emitter, Unit};

#[path = "."]
mod legacy {
    use std::borrow::Cow;

    use naga::valid::ModuleInfo;
    use naga::{self, Module};

    use crate::Refusal;

    pub mod glsl;
    pub mod writers;

    /// Cases are made of this naga's types, so there is nothing to convert.
    fn import<'a>(
        module: &'a Module,
        info: Option<&'a ModuleInfo>,
    ) -> Result<(Cow<'a, Module>, Cow<'a, ModuleInfo>), Refusal> {
        let info = match info {
            Some(info) => Cow::Borrowed(info),
            None => Cow::Owned(writers::validate(module)?),
        };
        Ok((Cow::Borrowed(module), info))
    }
}

#[path = "."]
mod single_pass {
    use std::borrow::Cow;

    use naga_single_pass::valid::ModuleInfo;
    use naga_single_pass::{self as naga, Module};

    use crate::Refusal;

    #[expect(clippy::duplicate_mod, reason = "the same calls, against the other naga")]
    pub mod writers;

    /// The series does not touch this back end, so it is not built a second time.
    mod glsl {
        use super::super::legacy;
        use super::writers::task::Task;

        pub fn write(&Task { unit, options, .. }: &Task<'_>) -> Result<crate::Written, String> {
            legacy::glsl::write(&legacy::writers::task::Task::new(
                &unit.module,
                &unit.info,
                unit,
                options,
            ))
        }
    }

    /// The IR of the two is the same, so a module crosses as bytes.
    fn import<'a>(
        module: &'a ::naga::Module,
        _info: Option<&'a ::naga::valid::ModuleInfo>,
    ) -> Result<(Cow<'a, Module>, Cow<'a, ModuleInfo>), Refusal> {
        let module = naga_parity_support::transcode(module);
        let info = writers::validate(&module)?;
        Ok((Cow::Owned(module), Cow::Owned(info)))
    }
}

/// For benchmarks: how long each back end takes in `legacy`, or in `single-pass`.
pub fn back_end_times(
    single_pass: bool,
    unit: &Unit<'_>,
    options: &WriterOptions,
) -> Vec<Option<Duration>> {
    let times = if single_pass { single_pass::writers::times } else { legacy::writers::times };
    times(unit, options)
}

/// naga from crates.io.
pub struct Legacy;

impl Emitter for Legacy {
    fn name(&self) -> String {
        "legacy".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        legacy::writers::emit(request)
    }
}

/// naga with the patch series.
pub struct SinglePass;

impl Emitter for SinglePass {
    fn name(&self) -> String {
        "single-pass".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        single_pass::writers::emit(request)
    }
}
