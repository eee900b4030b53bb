//! A case as WGSL. It is only a view: naga's WGSL writer renames, and cannot say all of the IR.

mod inexpressible;
mod layout;

use std::collections::BTreeMap;

use naga::back::wgsl::{WriterFlags, write_string};
use naga::valid::ModuleInfo;
use naga_case::Case;
use naga_parity_support::{catch_panic, validate};

use crate::{Subject, header};

/// A module as WGSL, and what its names have become.
pub struct View {
    pub text: String,
    /// The case's overrides, keyed by their new names.
    pub overrides: BTreeMap<String, f64>,
    /// The new name of each entry point.
    pub entry_points: Vec<String>,
}

/// A case as WGSL with its header. Parse it back before trusting that it shows the same finding.
pub fn wgsl_view(subject: &Subject) -> Result<String, String> {
    with_header(subject).map(|view| view.text)
}

pub(crate) fn with_header(subject: &Subject) -> Result<View, String> {
    let info = validate(&subject.case.module)?;
    if let Some(what) = inexpressible(&subject.case.module, &info) {
        return Err(what);
    }
    let text = catch_panic(|| write_string(&subject.case.module, &info, WriterFlags::empty()))
        .map_err(|panic| format!("naga's WGSL writer panicked at {panic}"))?
        .map_err(|error| format!("naga's WGSL writer refused: {error}"))?;
    let view = View::of(&subject.case, &text);
    let text = header::write(subject, &view.overrides, &view.entry_points) + &view.text;
    Ok(View { text, ..view })
}

/// Why WGSL cannot say `module`, if it cannot.
pub fn inexpressible(module: &naga::Module, info: &ModuleInfo) -> Option<String> {
    inexpressible::find(module, info).map(|what| format!("WGSL cannot say {what}"))
}

impl View {
    /// Makes a view of the `text` that a WGSL writer gave for the module of `case`.
    pub fn of(case: &Case, text: &str) -> Self {
        let module = &case.module;
        let text = layout::restore(module, text);

        // The writer puts each declaration at the start of a line, in the module's order.
        let mut entry_points = declared(&text, "fn ")
            .skip(module.functions.len())
            .map(String::from)
            .collect::<Vec<_>>();
        entry_points.resize(module.entry_points.len(), String::new());
        let mut overrides = case.overrides.clone();
        let renamed =
            module.overrides.iter().map(|(_, item)| item).zip(declared(&text, "override "));
        let moved: Vec<_> = renamed
            .filter(|(item, _)| item.id.is_none())
            .filter_map(|(item, name)| {
                Some((name.to_owned(), overrides.remove(item.name.as_ref()?)?))
            })
            .collect();
        overrides.extend(moved);
        Self { text, overrides, entry_points }
    }
}

/// The names that follow `keyword` in the declarations of a module.
fn declared<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| {
        let after_id = line.strip_prefix("@id(").and_then(|rest| Some(rest.split_once(") ")?.1));
        after_id.unwrap_or(line).strip_prefix(keyword)?.split(['(', ':']).next()
    })
}
