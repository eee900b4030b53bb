//! naga's validator.

use std::error::Error;

use naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use naga::{Module, WithSpan};

use crate::catch_panic;

/// Validates `module` with every capability. The error is one line, with all its causes.
pub fn validate(module: &Module) -> Result<ModuleInfo, String> {
    catch_panic(|| validate_for(module, Capabilities::all()))
        .map_err(|panic| format!("the validator panicked at {panic}"))?
        .map_err(|error| causes(error.as_inner()))
}

/// Validates `module` with only these capabilities.
pub fn validate_for(
    module: &Module,
    capabilities: Capabilities,
) -> Result<ModuleInfo, Box<WithSpan<ValidationError>>> {
    Validator::new(ValidationFlags::all(), capabilities).validate(module)
}

/// An error and its causes on one line.
pub fn causes(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(|error| error.to_string().replace('\n', " ")).collect::<Vec<_>>().join(": ")
}
