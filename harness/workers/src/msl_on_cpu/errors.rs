//! Turns clang's verdict into a failure whose one line tells bugs apart.

use naga_parity_protocol::Failure;

use crate::diagnostics;
use crate::tool::Output;

/// Only the first error counts: clang goes on by guessing, and later ones follow from its guesses.
pub fn judge(output: Output, cpp: &str) -> Result<Output, Failure> {
    if output.status.success() {
        return Ok(output);
    }
    let log = diagnostics::log(output.stderr.as_bytes());
    let first = log.lines().find_map(|line| Some((line, diagnostics::errors(line).next()?)));
    let (Some(1), Some((line, error))) = (output.status.code(), first) else {
        return Err(output.crash("clang"));
    };
    let mut error = in_metal_terms(error);
    if error.starts_with("bracket nesting level exceeded") {
        return Err(Failure::ToolLimit { error, log });
    }
    if let Some(helper) = enclosing_helper(line, cpp) {
        error = format!("in {helper}: {error}");
    }
    Err(Failure::Invalid { errors: vec![error], log })
}

/// Leads with the rule where the header asserts one, and drops the header's own namespace.
fn in_metal_terms(error: &str) -> String {
    let asserted = error.strip_prefix("static assertion failed due to requirement ");
    let error = match asserted.and_then(|rest| rest.rsplit_once("': ")) {
        Some((requirement, rule)) => format!("{rule}: {requirement}'"),
        None => error.to_owned(),
    };
    error.replace("__msl::", "")
}

/// The helper function of naga's that `diagnostic` points into, if any.
fn enclosing_helper<'a>(diagnostic: &str, cpp: &'a str) -> Option<&'a str> {
    let number = diagnostic.strip_prefix("shader.cpp:")?.split(':').next()?.parse().ok()?;
    // A helper's heading is one line, and its body is indented.
    let heading = cpp.lines().take(number).filter(|line| !line.starts_with(' ')).last()?;
    let name = heading.strip_suffix(") {")?.split_once('(')?.0.rsplit(' ').next()?;
    name.starts_with("naga").then_some(name)
}

/// A failure that says nothing about the shader.
pub fn own_fault(error: impl ToString) -> Failure {
    Failure::Crash { error: error.to_string(), log: String::new() }
}
