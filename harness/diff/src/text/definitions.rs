//! Define-before-use, which the canonical form cannot see because it sorts helpers.

use rustc_hash::FxHashSet;

use super::outline::{Item, Outline, is_identifier_byte};
use crate::BadDefinition;

pub(crate) fn check(outline: &Outline) -> Result<(), BadDefinition> {
    calls_follow_definitions(outline).map_err(BadDefinition::undefined)?;
    Ok(helpers_follow_types(outline)?)
}

fn calls_follow_definitions(outline: &Outline) -> Result<(), String> {
    let mut defined = FxHashSet::with_capacity_and_hasher(outline.items.len(), Default::default());
    for item in &outline.items {
        if let Some(&name) = outline.calls(item).iter().find(|&name| !defined.contains(name)) {
            return Err(if outline.items.iter().any(|item| item.function == Some(name)) {
                format!("`{name}` is called before it is defined")
            } else {
                format!("`{name}` is called but never defined")
            });
        }
        defined.extend(item.function);
    }
    Ok(())
}

fn helpers_follow_types(outline: &Outline) -> Result<(), String> {
    let from_first_helper = outline.items.iter().position(|item| item.helper.is_some());
    let mut declared_later = FxHashSet::default();
    for item in outline.items[from_first_helper.unwrap_or(outline.items.len())..].iter().rev() {
        match item.helper {
            None => declared_later.extend(declared_type(item)),
            Some(_) if declared_later.is_empty() => {}
            Some(helper) => {
                // A word that holds a dot is a member access, and so no type.
                let mut words =
                    item.text.as_bytes().split(|&b| !is_identifier_byte(b) && b != b'.');
                if let Some(word) = words.find(|word| declared_later.contains(word)) {
                    let ty = String::from_utf8_lossy(word);
                    return Err(format!("`{}` uses `{ty}` before it is declared", helper.name));
                }
            }
        }
    }
    Ok(())
}

fn declared_type<'a>(item: &Item<'a>) -> Option<&'a [u8]> {
    let name = match item.text.split_once(' ')? {
        ("struct", rest) => rest.split_once(' ')?.0,
        ("typedef", rest) => rest.strip_suffix(';')?.rsplit_once(' ')?.1,
        _ => return None,
    };
    Some(name.as_bytes())
}
