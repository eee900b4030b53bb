//! spirv-val, with the rules of the oldest Vulkan that takes the module's version.
//!
//! No layout rule is relaxed, since wgpu enables neither `uniformBufferStandardLayout` nor
//! `scalarBlockLayout`.

use naga_parity_protocol::Failure;
use spirv::Op;
use spirv_tools::val::{self, Validator};
use spirv_tools::{Error, TargetEnv};

use super::errors::{invalid, one_line};
use super::{explicit_layout, hit_objects};
use crate::spirv_binary::{instructions, string, version};

pub fn validate(module: &[u32]) -> Result<(), Failure> {
    if !declares(module, hit_objects::EXTENSION) {
        return validate_known(module);
    }
    let malformed = |error: String| Failure::Invalid { errors: vec![error.clone()], log: error };
    // The rest can fail the check, but not pass it.
    validate_known(&hit_objects::without(module).map_err(malformed)?)?;
    Err(Failure::Skipped(format!("spirv-val does not know {}", hit_objects::EXTENSION)))
}

fn validate_known(module: &[u32]) -> Result<(), Failure> {
    let Some(fault) = explicit_layout::find(module) else {
        return run(module, version(module)).map_err(|error| invalid(&error));
    };
    let mut errors = vec![explicit_layout::ERROR.to_owned()];
    let mut log = format!("{}\n{fault}\n", explicit_layout::ERROR);
    if let Err(error) = run_past_explicit_layout(module) {
        errors.push(one_line(&error));
        log += &error.to_string();
    }
    Err(Failure::Invalid { errors, log })
}

/// The first error in a module that has naga's misplaced layouts, other than those.
fn run_past_explicit_layout(module: &[u32]) -> Result<(), Error> {
    let version = version(module);
    let tolerant = || run(&explicit_layout::tolerate(module), version.max((1, 4)));
    // 1.5 only adds to 1.4, so for these two one run can clear the module.
    if matches!(version, (1, 4 | 5)) && tolerant().is_ok() {
        return Ok(());
    }
    // The rule is among the validator's last, and every rule that depends on the version precedes it.
    match run(module, version) {
        Err(error) if one_line(&error).contains(explicit_layout::RULE) => match tolerant() {
            Err(error) if explicit_layout::caused_by_tolerating(&one_line(&error)) => Ok(()),
            verdict => verdict,
        },
        verdict => verdict,
    }
}

pub(super) fn run(module: &[u32], version: (u8, u8)) -> Result<(), Error> {
    let environment = match version {
        (1, 0) => TargetEnv::Vulkan_1_0,
        (1, 1..=3) => TargetEnv::Vulkan_1_1,
        (1, 4) => TargetEnv::Vulkan_1_1_Spirv_1_4,
        (1, 5) => TargetEnv::Vulkan_1_2,
        _ => TargetEnv::Vulkan_1_3,
    };
    val::create(Some(environment)).validate(module, None)
}

fn declares(module: &[u32], extension: &str) -> bool {
    let name = string(extension);
    instructions(module)
        .map(|instruction| instruction.parts())
        .take_while(|(op, _)| matches!(op, Op::Capability | Op::Extension))
        .any(|(op, operands)| op == Op::Extension && operands == name)
}
