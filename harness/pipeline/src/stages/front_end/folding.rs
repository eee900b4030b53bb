//! The `folding` check: an operation gives one value whenever it is evaluated.

use naga::Module;
use naga_case::{Case, Dispatch};
use naga_parity_emitters::Emitter;
use naga_parity_load::Claim;
use naga_parity_spell::{Fold, Timed, entry_name, folds};
use naga_parity_support::validate;

use super::probe::{Judged, Probe, compare_results, compare_sides};
use super::{is_explored, seed_of};
use crate::reference::{self, Expected};
use crate::stages::case_run::CaseRun;
use crate::stages::record::{CheckRecord, Fault};
use crate::{Detail, Kind};

pub fn check(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    if !is_explored(run.subject) {
        return Err("a shader that a person wrote needs a `spelling:` line".into());
    }
    let mut outcome = Err("the case has no operation to fold".to_owned());
    for fold in folds(&run.subject.case.module, run.info, seed_of(run.subject)) {
        let info = validate(&fold.reference.module).ok();
        let Some(expected) =
            info.and_then(|info| reference::interpret(&fold.reference, &info, None).ok())
        else {
            continue;
        };
        for timed in fold.times() {
            let judged = compare_sides(run.settings, record, |naga| {
                let Some(mut fault) = try_time(naga, &fold, &expected, &timed)? else {
                    return Ok(None);
                };
                if run.explains() && fault.kind != Kind::Timeout {
                    timed.style.simplified(|plainer| {
                        let found = fold
                            .restyled(&timed, plainer)
                            .and_then(|it| try_time(naga, &fold, &expected, &it).ok()?);
                        found.filter(|it| it.is_like(&fault)).map(|it| fault.log = it.log).is_some()
                    });
                }
                Ok(Some(fault))
            });
            outcome = outcome.or(judged);
        }
    }
    outcome
}

fn try_time(naga: &dyn Emitter, fold: &Fold, expected: &Expected, timed: &Timed) -> Judged {
    let examine = |module: Module| {
        let dispatch =
            fold.reference.dispatch.clone().map(|it| Dispatch { entry_point: entry_name(0), ..it });
        let by = format!("`{}` of {}", fold.name, timed.operands);
        let fault = compare_results(expected, &Case { module, dispatch, ..Case::default() }, &by)?;
        let named = |fault: Fault| Fault { detail: Detail::Named(by), ..fault };
        Ok(fault.map(named))
    };
    // What has no value at run time may be an error in a constant.
    let is_open = expected.words().1 > 0 && timed.is_folded;
    let claim = timed.claim.as_ref().filter(|&claim| !(is_open && *claim == Claim::Accepted));
    let (text, overrides) = (&timed.spelled.text, &timed.spelled.overrides);
    let mut fault = Probe { text, overrides, claim, examine: Some(&examine) }.put_to(naga)?;
    if let Some(fault) = fault.as_mut().filter(|it| !it.message.contains(&timed.circumstances)) {
        fault.message += &format!(" ({})", timed.circumstances);
    }
    Ok(fault)
}
