//! Reads WGSL as wgpu does: the front end, the validator, and then the overrides.

use naga_parity_support::{catch_panic, causes};

use self::naga::back::pipeline_constants::process_overrides;
use self::naga::valid::{Capabilities, ValidationFlags, Validator};
use self::naga::{Module, Override, front};
use super::naga;
use crate::{Overrides, Reading, Refusal};

/// `export` gives a module of this naga in the types of naga 31.
pub fn try_wgsl(
    text: &str,
    overrides: &Overrides,
    export: fn(Module) -> ::naga::Module,
) -> Result<Reading, Refusal> {
    Ok(match catch_panic(|| read(text, overrides)).map_err(Refusal::Panic)? {
        Ok(module) => Reading::Accepted(Some(Box::new(export(module)))),
        Err((error, is_placed)) => Reading::Refused { error, is_placed },
    })
}

fn read(text: &str, overrides: &Overrides) -> Result<Module, (String, bool)> {
    let module = front::wgsl::parse_str(text)
        .map_err(|error| (error.message().replace('\n', " "), error.location(text).is_some()))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| (causes(error.as_inner()), error.location(text).is_some()))?;
    let has_value = |item: &Override| {
        let key = item.id.map(|id| id.to_string()).or_else(|| item.name.clone());
        item.init.is_some() || key.is_some_and(|key| overrides.contains_key(&key))
    };
    if module.overrides.is_empty() || !module.overrides.iter().all(|(_, item)| has_value(item)) {
        return Ok(module);
    }
    let values = overrides.clone().into_iter().collect();
    let processed = process_overrides(&module, &info, None, &values);
    Ok(processed.map_err(|error| (causes(&error), true))?.0.into_owned())
}
