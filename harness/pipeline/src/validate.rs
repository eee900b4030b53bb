//! naga's validator, and which capabilities a target lacks.

use std::error::Error;

use naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use naga::{Module, WithSpan, back};

use crate::{Target, panics};

/// Validates `module` with every capability. The error is one line, with all its causes.
pub fn validate(module: &Module) -> Result<ModuleInfo, String> {
    panics::catch(|| validate_for(module, Capabilities::all()))
        .map_err(|panic| format!("the validator panicked at {panic}"))?
        .map_err(|error| causes(error.as_inner()))
}

pub(crate) fn validate_for(
    module: &Module,
    capabilities: Capabilities,
) -> Result<ModuleInfo, Box<WithSpan<ValidationError>>> {
    Validator::new(ValidationFlags::all(), capabilities).validate(module)
}

/// An error and its causes on one line.
pub(crate) fn causes(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(|error| error.to_string().replace('\n', " ")).collect::<Vec<_>>().join(": ")
}

fn supported(target: Target) -> Capabilities {
    match target {
        Target::Spv => back::spv::supported_capabilities(),
        Target::Hlsl => back::hlsl::supported_capabilities(),
        Target::Msl => back::msl::supported_capabilities(),
        _ => Capabilities::all(),
    }
}

/// The capabilities that every back end supports.
pub(crate) fn portable() -> Capabilities {
    supported(Target::Spv) & supported(Target::Hlsl) & supported(Target::Msl)
}

/// A capability that a valid module needs and that the back end says it does not support.
pub(crate) fn missing_capability(module: &Module, target: Target) -> Option<&'static str> {
    let mut allowed = supported(target);
    validate_for(module, allowed).err()?;
    let mut lacked = allowed.complement().iter_names();
    let enough = lacked.find(|&(_, capability)| {
        allowed |= capability;
        validate_for(module, allowed).is_ok()
    });
    enough.map(|(name, _)| name)
}
