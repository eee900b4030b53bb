//! Compares two translations of one module into SPIR-V, HLSL, MSL, GLSL or DXIL.
//!
//! They may differ in the order of helper functions, in helpers that nothing calls and in blank
//! lines between items; in SPIR-V also in ids, in the order of declarations, and in declarations
//! that only a dropped helper used; in DXIL only in comments. Anything else is a difference.
//!
//! The crate reads only what a back end wrote, and so depends on no naga. No input makes it panic.

#![warn(missing_docs)]

mod comparison;
mod dxil;
mod glsl;
mod kind;
mod spirv;
mod text;

use std::collections::BTreeSet;
use std::time::Duration;

use self::spirv::Binary;
pub use comparison::{BadDefinition, ChangedHelper, Comparison, Output};
pub use kind::HelperKind;
use text::{Language, Outline};

/// Compares canonical forms. These hide a helper that follows its use: see [`check_definitions`].
pub fn compare(baseline: Output, candidate: Output) -> Comparison {
    let as_text = |language, old, new| {
        text::compare(&Outline::new(language, old), &Outline::new(language, new))
    };
    let different = Comparison::different;
    match (baseline, candidate) {
        _ if baseline == candidate => Comparison::Same,
        (Output::Hlsl(old), Output::Hlsl(new)) => as_text(Language::Hlsl, old, new),
        (Output::Msl(old), Output::Msl(new)) => as_text(Language::Msl, old, new),
        (Output::Spirv(old), Output::Spirv(new)) => match (Binary::new(old), Binary::new(new)) {
            (Ok(old), Ok(new)) => spirv::compare(&old, &new),
            (_, Err(reason)) => different(format!("the candidate is malformed: {reason}")),
            (Err(reason), _) => different(format!("the baseline is malformed: {reason}")),
        },
        (Output::Glsl(old), Output::Glsl(new)) => glsl::compare(old, new),
        (Output::Dxil(old), Output::Dxil(new)) => dxil::compare(old, new),
        _ => different("the outputs are in different languages".into()),
    }
}

/// Checks what canonical forms cannot show.
///
/// In HLSL and MSL, each helper must precede its calls and follow the types that it uses. SPIR-V
/// must be well formed, define every function that it calls, and declare before use.
pub fn check_definitions(output: Output) -> Result<(), BadDefinition> {
    match output {
        Output::Spirv(words) => spirv::check_definitions(&Binary::new(words)?),
        Output::Hlsl(text) => text::definitions::check(&Outline::new(Language::Hlsl, text)),
        Output::Msl(text) => text::definitions::check(&Outline::new(Language::Msl, text)),
        Output::Glsl(_) | Output::Dxil(_) => Ok(()),
    }
}

/// The kinds of helper that the output both defines and calls.
pub fn helper_kinds(output: Output) -> BTreeSet<HelperKind> {
    match output {
        Output::Spirv(words) => {
            Binary::new(words).map(|b| spirv::helper_kinds(&b)).unwrap_or_default()
        }
        Output::Hlsl(text) => text::helper_kinds(&Outline::new(Language::Hlsl, text)),
        Output::Msl(text) => text::helper_kinds(&Outline::new(Language::Msl, text)),
        Output::Glsl(_) | Output::Dxil(_) => BTreeSet::new(),
    }
}

/// The output as it is, with SPIR-V disassembled.
pub fn to_text(output: Output) -> String {
    match output {
        Output::Spirv(words) => spirv::listing::raw(words),
        Output::Hlsl(text) | Output::Msl(text) | Output::Glsl(text) | Output::Dxil(text) => {
            text.to_owned()
        }
    }
}

/// A unified diff of the canonical forms, for a report; empty if the outputs are the same.
///
/// Where the forms agree though the outputs do not, as when an overload comes too late, it is a
/// diff of the outputs themselves.
pub fn unified_diff(baseline: Output, candidate: Output) -> String {
    if compare(baseline, candidate) == Comparison::Same {
        return String::new();
    }
    let canonical = |output| match output {
        Output::Spirv(words) => spirv::listing::raw(words),
        Output::Hlsl(text) => text::canonical_text(&Outline::new(Language::Hlsl, text)),
        Output::Msl(text) => text::canonical_text(&Outline::new(Language::Msl, text)),
        Output::Glsl(text) => text.to_owned(),
        Output::Dxil(text) => dxil::canonical_text(text),
    };
    let mut texts = match (baseline, candidate) {
        (Output::Spirv(old), Output::Spirv(new)) => spirv::listing::canonical_pair([old, new]),
        _ => [baseline, candidate].map(canonical),
    };
    if texts[0] == texts[1] {
        texts = [baseline, candidate].map(to_text);
    }
    // Past the limit, `similar` settles for a diff that is correct but longer.
    let diff = similar::TextDiff::configure()
        .timeout(Duration::from_secs(2))
        .diff_lines(&texts[0], &texts[1]);
    diff.unified_diff().header("baseline", "candidate").to_string()
}
