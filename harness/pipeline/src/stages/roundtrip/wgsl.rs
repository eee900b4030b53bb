//! IR to WGSL and back.

use naga::front::wgsl;
use naga_smith::{Case, Dispatch};

use super::{Lost, Returned, listed};
use crate::stages::trial::Trial;
use crate::view::{self, ViewError};
use crate::{Kind, panics};

/// Parts of the front end's errors about valid IR that is not valid WGSL, and the reason to skip.
const ONLY_IR: &[(&str, &str)] = &[];

pub fn trip(trial: &mut Trial<'_>) -> Result<Returned, Lost> {
    let case = &trial.subject.case;
    let view = view::write(case, trial.info).map_err(|error| match error {
        ViewError::Inexpressible(_) => Lost::Skipped(error.to_string()),
        ViewError::Refused(error) => Lost::Failed(Kind::EmitError, error, None),
        ViewError::Panicked(panic) => Lost::Failed(Kind::Panic, panic, None),
    })?;
    let failed = |kind, message| Lost::Failed(kind, message, Some(view.text.clone()));
    let module = panics::catch(|| wgsl::parse_str(&view.text))
        .map_err(|panic| failed(Kind::Panic, panic))?
        .map_err(|error| {
            let error = error.message();
            listed(ONLY_IR, error).unwrap_or_else(|| {
                failed(Kind::Invalid, format!("naga cannot read the WGSL that it wrote: {error}"))
            })
        })?;

    let dispatch = case.dispatch.clone().zip(trial.subject.dispatched());
    let dispatch = dispatch.map(|(dispatch, index)| Dispatch {
        entry_point: view.entry_points[index].clone(),
        ..dispatch
    });
    let case = Case {
        module,
        overrides: view.overrides,
        options: case.options.clone(),
        warm_up: None,
        dispatch,
    };
    Ok(Returned { case, text: Some(view.text) })
}
