//! Writes a module as WGSL, in a style.

mod assignment;
mod calls;
mod control;
mod expression;
mod layout;
mod literal;
mod locals;
mod module;
pub(crate) mod numbers;
mod operation;
mod order;
mod state;
mod statement;
mod text;
mod turns;
mod types;

use std::collections::BTreeMap;

use naga::valid::ModuleInfo;
use naga_case::Case;
use naga_parity_load::view::inexpressible;

use crate::dress::dress;
use crate::style::Style;
pub use module::entry_name;
pub(crate) use operation::operation_name;
use state::Printer;

/// A case as WGSL.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelled {
    /// The shader. Its entry points have the names that [`entry_name`] gives.
    pub text: String,
    /// The case's overrides, keyed by their ids or their new names.
    pub overrides: BTreeMap<String, f64>,
}

/// Writes a case, or says what keeps it from being written. `info` is that of its module.
pub fn spell(case: &Case, info: &ModuleInfo, style: Style) -> Result<Spelled, String> {
    if let Some(reason) = inexpressible(&case.module, info) {
        return Err(reason);
    }
    let mut printer = Printer::new(&case.module, info, style);
    let text = printer.module();
    if let Some(what) = printer.lacks {
        return Err(format!("the printer lacks {what}"));
    }
    let overrides = case.module.overrides.iter().filter_map(|(handle, item)| {
        let id = item.id.map(|id| id.to_string());
        let value = *case.overrides.get(id.as_ref().or(item.name.as_ref())?)?;
        Some((id.unwrap_or_else(|| format!("o{}", handle.index())), value))
    });
    Ok(Spelled { text: dress(&text, style), overrides: overrides.collect() })
}
