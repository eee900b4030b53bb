//! Migrates a `report.json` from before findings had typed details. Those were in the message.

use std::sync::LazyLock;

use naga_parity_pipeline::{Blame, Check, Detail, Finding, Kind};
use naga_parity_support::Panic;
use regex::Regex;

pub(super) fn restore(finding: &mut Finding) {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        let parts = r"^(?<file>\S+\.rs):(?<line>\d+): (?<said>.*)|(?:helper|overload of) `(?<name>[^`]*)`(?:: `(?<old>[^`]*)` became `(?<new>[^`]*)`)?";
        Regex::new(parts).expect("the pattern is valid")
    });
    let (message, detour) = match finding.message.split_once(" (only without the detour `") {
        Some((message, name)) => (message, Some(name.trim_end_matches(['`', ')']).to_owned())),
        None => (&*finding.message, None),
    };
    let parts = PARTS.captures(message);
    let part = |name| Some(parts.as_ref()?.name(name)?.as_str().to_owned());
    let panic = || {
        Some(Panic {
            file: part("file")?,
            line: part("line")?.parse().ok()?,
            message: part("said")?,
        })
    };
    let helper = || {
        Some(Detail::Helper {
            name: part("name")?,
            lines: part("old").zip(part("new")).map(Into::into),
        })
    };
    let says = |phrase| message.contains(phrase);
    finding.detail = match finding.kind {
        Kind::Panic => panic().map(Detail::Panic).unwrap_or_default(),
        Kind::TextDiff if says("used again") => Detail::ReusedWriter,
        Kind::TextDiff if says("reflection data") => Detail::Reflection,
        Kind::TextDiff => helper().unwrap_or_default(),
        Kind::Invalid if says("never defined") || says("before it is defined") => Detail::Undefined,
        _ => Detail::None,
    };
    finding.detour = detour;
    // A route had a finding of its own only where two wrong results differed.
    finding.sides_differ = (finding.kind, finding.blame) == (Kind::Mismatch, Blame::Undecided)
        && finding.check != Check::Reference;
}
