//! What DXC makes of HLSL, where that says more than the text does.

use naga_parity_emitters::{BackEnd, Written};
use naga_parity_protocol::{Answer, Request};
use similar::TextDiff;

use super::case_run::CaseRun;
use super::pair::Pair;
use crate::{Check, Finding, ToolId};

/// Where one emitter writes DXIL, DXC takes the other's HLSL there too, so that like meets like.
/// Code that DXC does not take stays as it is, for the `dxc` check to report.
pub fn lower(run: &mut CaseRun<'_>, pairs: &mut [Pair<'_>]) {
    let dxc = ToolId::best(Check::Dxc);
    for pair in pairs.iter_mut().filter(|pair| pair.has_dxil()) {
        if run.tools.open(&dxc).is_err() {
            return;
        }
        (pair.baseline, pair.candidate) = pair.each(|written| {
            match run.tools.call(&dxc, &Request::Lower(written.program(pair.unit))) {
                Ok(Answer::Code(code)) => Written { code, reflection: written.reflection.clone() },
                _ => written.clone(),
            }
        });
    }
}

/// Adds to each finding about changed HLSL whether the change survives compilation.
pub fn compare(run: &mut CaseRun<'_>, pairs: &[Pair<'_>]) {
    let dxc = ToolId::best(Check::Dxc);
    let changed = |pair: &&Pair<'_>| {
        let differs = pair.baseline.as_ref().is_some_and(|baseline| *baseline != pair.candidate);
        pair.back_end == BackEnd::Hlsl && !pair.cleared && differs && !pair.has_dxil()
    };
    let about_hlsl = |finding: &Finding| {
        finding.target == BackEnd::Hlsl.into() && finding.evidence.diff.is_some()
    };
    let Some(pair) = pairs.iter().find(changed) else { return };
    if !run.verdict.findings.iter().any(about_hlsl)
        || !run.settings.checks.contains(&Check::Dxc)
        || run.tools.open(&dxc).is_err()
    {
        return;
    }
    let texts = pair.each(|it| run.tools.call(&dxc, &Request::Disassemble(it.program(pair.unit))));
    let (Some(Ok(Answer::Text(baseline))), Ok(Answer::Text(candidate))) = &texts else { return };
    let text = if baseline == candidate {
        "Both outputs compile to the same DXIL.\n".to_owned()
    } else {
        let diff = TextDiff::from_lines(baseline, candidate);
        diff.unified_diff().header("baseline", "candidate").to_string()
    };
    for finding in run.verdict.findings.iter_mut().filter(|finding| about_hlsl(finding)) {
        finding.evidence.logs.push(("dxil-diff".into(), text.clone()));
    }
}
