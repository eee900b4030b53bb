//! The `spelling` check: a case means the same however its WGSL is written.

use std::cell::Cell;
use std::rc::Rc;

use naga::Module;
use naga_case::{Case, Dispatch};
use naga_parity_emitters::{Emitter, Scope, Unit};
use naga_parity_load::Claim;
use naga_parity_spell::{Habit, Style, entry_name, spell};

use super::probe::{Judged, Probe, compare_results, compare_sides};
use super::{interface, is_explored, seed_of};
use crate::Kind;
use crate::reference::Expected;
use crate::stages::case_run::{CaseRun, NOTHING_SPECIFIED};
use crate::stages::record::{CheckRecord, Fault};

struct Original<'a> {
    run: &'a CaseRun<'a>,
    /// The module with its overrides applied.
    resolved: &'a Module,
    /// The compute entry point that runs, and what it leaves.
    executed: Option<(usize, Rc<Expected>)>,
}

pub fn check(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    let (subject, style) = (run.subject, Style::<Habit>::new(seed_of(run.subject)));
    let unit = Unit::new(&subject.case, run.info, Scope::Whole)
        .map_err(|_| "the overrides could not be resolved")?;
    let executed = subject.dispatched().map(|index| {
        let expected = run.reference(None)?;
        match (expected.safe_to_dispatch(), expected.specifies_result(&[])) {
            (true, true) => Ok((index, expected)),
            (false, _) => Err("the case has undefined behaviour".to_owned()),
            (_, false) => Err(NOTHING_SPECIFIED.into()),
        }
    });
    let executed = executed.transpose().unwrap_or_else(|reason| {
        record.skip(reason);
        None
    });
    let original = Original { run, resolved: &unit.module, executed };
    // A wrong refusal must not hide a wrong result, so the sides also get a text that the baseline takes.
    let is_refused = |style| matches!(original.try_style(&*run.settings.baseline, style), Ok(Some(it)) if it.kind == Kind::RefusedValid);
    let was_refused = Cell::new(false);
    compare_sides(run.settings, record, |naga| {
        if let Some(fault) = original.fault(naga, style)? {
            was_refused.set(fault.kind == Kind::RefusedValid);
            return Ok(Some(fault));
        }
        let Some(habit) = style.tripping().filter(|_| is_explored(subject)) else {
            return Ok(None);
        };
        let fault = original.fault(naga, style.with(habit)).ok().flatten();
        Ok(fault.map(|fault| Fault {
            message: format!("{} (only with the habit `{habit}`)", fault.message),
            detour: Some(habit.name()),
            ..fault
        }))
    })?;
    match style.thinned().take_while(|_| was_refused.get()).find(|&it| !is_refused(it)) {
        Some(plainer) => compare_sides(run.settings, record, |naga| original.fault(naga, plainer)),
        None => Ok(()),
    }
}

impl Original<'_> {
    /// For a report, the text has no habit that the fault does not need.
    fn fault(&self, naga: &dyn Emitter, style: Style) -> Judged {
        let Some(fault) = self.try_style(naga, style)? else { return Ok(None) };
        let mut plainest = fault.log.clone();
        if self.run.explains() && fault.kind != Kind::Timeout {
            style.simplified(|plainer| {
                let found =
                    self.try_style(naga, plainer).ok().flatten().filter(|it| it.is_like(&fault));
                found.map(|it| plainest = it.log).is_some()
            });
        }
        Ok(Some(Fault { log: plainest, ..fault }))
    }

    fn try_style(&self, naga: &dyn Emitter, style: Style) -> Judged {
        let case = &self.run.subject.case;
        let spelled = spell(case, self.run.info, style)?;
        let examine = |module: Module| {
            if let Some(fault) = interface::compare(self.resolved, &module) {
                return Ok(Some(fault));
            }
            let (Some((index, expected)), Some(dispatch)) = (&self.executed, &case.dispatch) else {
                return Ok(None);
            };
            let dispatch = Some(Dispatch { entry_point: entry_name(*index), ..dispatch.clone() });
            let returned =
                Case { module, dispatch, options: case.options.clone(), ..Case::default() };
            compare_results(expected, &returned, "the module read from its spelling")
        };
        let claim = Some(&Claim::Accepted);
        Probe { text: &spelled.text, overrides: &spelled.overrides, claim, examine: Some(&examine) }
            .put_to(naga)
    }
}
