//! Says what a failed compilation means.

use naga_parity_protocol::Failure;

use super::library::Reply;
use crate::diagnostics;

/// Words of the errors that DXC gives for valid shaders.
const LIMITS: &[&str] = &[
    // The validator refuses a loop that the optimiser has proved endless.
    "Loop must have break",
    // Direct3D's limits on sizes, which wgpu checks before naga runs.
    "Total Thread Group Shared Memory",
    "Declared Thread Group",
    // Direct3D defines a read past a constant buffer, but not at an index that DXC can work out.
    "Cbuffer access out of bound",
    // The validator refuses an operand that the optimiser has folded to an infinity or to zero.
    "No indefinite ",
    "integer division by zero",
    // Faults of its own that it reports as errors. It makes the flags and handles, and splits vectors.
    "Vector type '<",
    "Flags must match usage",
    "Resource handle should returned by createHandle",
    "llvm::cast<X>()",
];

/// The line that the validator puts ahead of its errors.
const VALIDATION_HEADING: &str = "validation errors";

pub fn classify(reply: &Reply) -> Failure {
    let log = diagnostics::log(&reply.log);
    let log = log.trim_end_matches('\0').to_owned();
    // DXC catches its own faults and failed assertions, but may not be fit to go on after one.
    if let Some(fault) = log.lines().find_map(internal_error) {
        let error = format!("internal error {:#x} in DXC: {fault}", reply.status);
        return Failure::Crash { error: error.trim_end_matches([':', ' ']).into(), log };
    }
    let first = diagnostics::errors(&log).find(|&error| error != VALIDATION_HEADING);
    match first.map(str::to_owned) {
        Some(error) if LIMITS.iter().any(|limit| error.contains(limit)) => {
            Failure::ToolLimit { error, log }
        }
        Some(error) => Failure::Invalid { errors: vec![error], log },
        None => Failure::Crash { error: format!("DXC failed with {:#x}", reply.status), log },
    }
}

/// The validator labels no error in bytes that it cannot read, and those are invalid too.
pub fn classify_rejection(reply: &Reply) -> Failure {
    match classify(reply) {
        Failure::Crash { log, .. } if log.lines().all(|line| internal_error(line).is_none()) => {
            let said = log.lines().find(|line| !line.is_empty() && *line != "Validation failed.");
            let error = said.unwrap_or("the validator cannot read the container");
            Failure::Invalid { errors: vec![error.into()], log }
        }
        failure => failure,
    }
}

/// The first sentence of an internal error. Those after it hold addresses.
fn internal_error(line: &str) -> Option<&str> {
    let (label, fault) = line.trim_start_matches("error: ").split_once(':')?;
    let fault = fault.split(". ").next()?.trim();
    label.eq_ignore_ascii_case("internal compiler error").then_some(fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(log: &str) -> Failure {
        classify(&Reply { status: 0x8000_4005_u32.cast_signed(), output: vec![], log: log.into() })
    }

    #[test]
    fn a_validation_error_is_named_and_not_its_heading() {
        let log =
            "error: validation errors\n\nhlsl.hlsl:4:9: error: Bad opcode.\nValidation failed.";
        let errors = vec!["Bad opcode.".to_owned()];
        assert_eq!(failure(log), Failure::Invalid { errors, log: log.into() });
    }

    #[test]
    fn an_operand_that_the_optimiser_has_folded_is_a_limit() {
        for error in ["No indefinite arcsine.", "No unsigned integer division by zero."] {
            let failure = failure(&format!("hlsl.hlsl:4:9: error: {error}"));
            assert!(matches!(failure, Failure::ToolLimit { .. }), "{failure:?}");
        }
    }

    #[test]
    fn a_fault_or_silence_of_the_compiler_is_a_crash_that_names_no_address() {
        let fault = "Internal compiler error: access violation. Attempted to read from address 0x8";
        for (log, expected) in [
            (fault, "internal error 0x80004005 in DXC: access violation"),
            ("", "DXC failed with 0x80004005"),
        ] {
            assert_eq!(failure(log), Failure::Crash { error: expected.into(), log: log.into() });
        }
    }
}
