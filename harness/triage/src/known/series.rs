//! What naga 31 has and the series of fixes takes away is known, with no rule and no reduction.

use naga_parity_emitters::Side;
use naga_parity_load::Subject;
use naga_parity_pipeline::{Depth, Finding, Pipeline, Relation};

use super::{Known, KnownFindings};
use crate::Identity;

impl KnownFindings {
    /// The known finding that stands for `finding`, if the series of fixes cures it.
    pub(crate) fn fixed_by_series(
        &self,
        pipeline: &mut Pipeline,
        finding: &Finding,
        subject: &Subject,
    ) -> Option<&Known> {
        match (finding.relation(), finding.despite_fixes) {
            (Relation::Shared, false) | (Relation::Fix, true) => {}
            _ => return None,
        }
        let settings = pipeline.settings();
        let (baseline, candidate) = (settings.baseline.clone(), settings.candidate.clone());
        let mut recheck = |side: &Side, depth| {
            pipeline.set_sides(side, side);
            let verdict = pipeline.recheck(subject, finding, depth);
            pipeline.set_sides(&baseline, &candidate);
            verdict.ok()
        };
        if !finding.despite_fixes {
            let fixed = recheck(&Side::Fixed, Depth::Full)?;
            // What shows only without another detour lies behind a trip that ended well.
            let is_apart = |it: &Finding| it.detour.is_some() && it.detour != finding.detour;
            if !fixed.findings.iter().all(is_apart) || fixed.why_skipped(|_| true).is_some() {
                return None;
            }
        }
        let named = |known: &&Known| {
            known.patch.is_some()
                && known.rule.fits_signature(finding, subject)
                && known.rule.fits_finding(finding, subject)
                && known.rule.is_held_by(subject)
        };
        let mut names: Vec<_> = self.iter().filter(named).collect();
        // A bug that came after naga 31 is not in `fixed` either.
        if baseline != Side::Legacy || names.iter().any(|known| known.rule.speaks_of_output()) {
            let identity = Identity::of(finding, subject);
            let mut of_release = recheck(&Side::Legacy, Depth::Explain)?.findings.into_iter();
            let shown =
                of_release.find(|it| identity.is_like_in_another_naga(&Identity::of(it, subject)));
            let shown = shown.or_else(|| (baseline == Side::Legacy).then(|| finding.clone()))?;
            names.retain(|known| known.rule.fits_contents(&shown, subject));
        }
        // A whole case holds much that is no part of its bug, so a name counts only if it is the only one.
        names.dedup_by_key(|known| &known.patch);
        Some(if let [only] = names[..] { only } else { self.series() })
    }
}
