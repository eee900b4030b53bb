//! Which checks can see a change, by the files that it touches.

use std::collections::BTreeSet;

use naga_parity_emitters::BackEnd::{self, Glsl, Hlsl, Msl, Spv};
use naga_parity_pipeline::Check::{
    self, Diff, Emit, Folding, ForeignSpirv, GlslSpelling, Reference, Roundtrip, Spelling, Validity,
};
use naga_parity_pipeline::Settings;

const OF_WGSL: &[Check] = &[Spelling, Folding, Validity, Roundtrip];
const OF_FRONT_ENDS: &[Check] =
    &[Spelling, Folding, Validity, Roundtrip, GlslSpelling, ForeignSpirv];

/// How a path starts, the back ends whose output it bears on, and the checks of front ends that run
/// it. The first row that fits counts.
const PARTS: [(&str, &[BackEnd], &[Check]); 11] = [
    ("src/back/spv/", &[Spv], &[]),
    ("src/back/hlsl/", &[Hlsl], &[]),
    ("src/back/msl/", &[Msl], &[]),
    ("src/back/glsl/", &[Glsl], &[]),
    ("src/back/wgsl/", &[], &[Roundtrip]),
    ("src/back/pipeline_constants", &[Spv], &[Spelling, Folding, Validity]),
    ("src/front/wgsl/", &[], OF_WGSL),
    ("src/front/glsl/", &[], &[GlslSpelling]),
    ("src/front/spv/", &[], &[Roundtrip, ForeignSpirv]),
    ("src/proc/constant_evaluator", &[], &[Spelling, Folding, Validity, GlslSpelling]),
    ("", BackEnd::ALL, OF_FRONT_ENDS),
];

/// Some of the checks of a run, on some of its back ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subset {
    /// The checks.
    pub checks: BTreeSet<Check>,
    /// The back ends.
    pub back_ends: Vec<BackEnd>,
}

impl Subset {
    /// All that a run has.
    pub fn whole(settings: &Settings) -> Self {
        Self { checks: settings.checks.clone(), back_ends: settings.back_ends.clone() }
    }

    /// Its checks that judge the code of these back ends.
    pub fn for_code_of(&self, back_ends: &[BackEnd]) -> Self {
        let judges = |check: &Check| match check.back_end() {
            Some(back_end) => back_ends.contains(&back_end),
            None => [Emit, Diff, Reference].contains(check),
        };
        let back_ends = self.back_ends.iter().copied().filter(|it| back_ends.contains(it));
        Self {
            checks: self.checks.iter().copied().filter(judges).collect(),
            back_ends: back_ends.collect(),
        }
    }

    /// The same without tools, which shows only whether the code has changed.
    pub fn for_text_of(&self, back_ends: &[BackEnd]) -> Self {
        let mut subset = self.for_code_of(back_ends);
        subset.checks.retain(|check| [Emit, Diff].contains(check));
        subset
    }

    /// The quick ways to see a change to these files: a diff of the back ends that it bears on, and
    /// each check of a front end that runs it.
    pub fn scouts<'a>(&self, files: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let part = |file: &str| PARTS.iter().find(|(start, ..)| file.starts_with(start));
        let (mut back_ends, mut checks) = (Vec::new(), BTreeSet::new());
        for &(_, written, reading) in files.into_iter().filter_map(part) {
            back_ends.extend(written);
            checks.extend(reading);
        }
        let text = Some(self.for_text_of(&back_ends)).filter(|it| !it.back_ends.is_empty());
        let alone = |&check: &Check| Self { checks: [check].into(), back_ends: Vec::new() };
        text.into_iter().chain(self.checks.intersection(&checks).map(alone)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scouts_are_the_selected_checks_that_run_the_changed_files() {
        let scouts = |checks: &[Check], files: &[&str]| {
            let whole =
                Subset { checks: checks.iter().copied().collect(), back_ends: BackEnd::ALL.into() };
            let scouts = whole.scouts(files.iter().copied()).into_iter();
            Vec::from_iter(scouts.map(|it| (Vec::from_iter(it.checks), it.back_ends)))
        };
        let text = |back_ends: &[BackEnd]| (vec![Emit, Diff], back_ends.to_vec());
        let alone = |check| (vec![check], Vec::new());
        assert_eq!(
            scouts(
                Check::ALL,
                &["src/back/msl/ray.rs", "src/front/glsl/ast.rs", "src/back/spv/mod.rs"]
            ),
            [text(&[Spv, Msl]), alone(GlslSpelling)]
        );
        assert_eq!(scouts(&[Diff, Folding], &["src/front/wgsl/mod.rs"]), [alone(Folding)]);
        assert_eq!(
            scouts(&[Emit, Diff, Validity], &["src/proc/namer.rs"]),
            [text(BackEnd::ALL), alone(Validity)]
        );
    }
}
