//! Entry points, and what nothing uses.

use rustc_hash::FxHashSet;

use super::edits::Edits;
use crate::base::{Base, Unused};
use crate::ir::{Expr, Owner, visit};

/// One always stays: wgpu and the compilers want one, and so does a reader.
pub(super) fn remove_entry_points(base: &Base) -> Edits<'_> {
    Edits::together((0..base.module().entry_points.len()).rev(), |draft, indices| {
        let entry_points = &mut draft.case.module.entry_points;
        indices.iter().for_each(|&index| drop(entry_points.remove(index)));
        (!entry_points.is_empty()).then_some(())
    })
}

enum Removal {
    Unused(Unused),
    /// A `let`, with its expression if nothing else uses that.
    Name(Owner, Expr),
}

pub(super) fn remove_unused(base: &Base) -> Edits<'_> {
    let (mut shared, mut sole) = (Vec::new(), Vec::new());
    for (owner, function) in base.functions() {
        let uses = visit::use_counts(function);
        for &handle in function.named_expressions.keys() {
            let names = if uses[handle.index()] > 0 { &mut shared } else { &mut sole };
            names.push(Removal::Name(owner, handle));
        }
    }
    let unused = base.unused.iter().copied().map(Removal::Unused);
    Edits::together(shared.into_iter().chain(unused).chain(sole), |draft, removals| {
        let mut dropped = FxHashSet::default();
        for removal in removals {
            match *removal {
                Removal::Name(owner, handle) => {
                    draft.function(owner).named_expressions.shift_remove(&handle);
                }
                Removal::Unused(unused) => {
                    dropped.insert(unused);
                    if let Unused::Local(owner, _)
                    | Unused::Emitted(owner, _)
                    | Unused::NeverEmitted(owner, _) = unused
                    {
                        // Marks it as edited, so that it is rebuilt without what was dropped.
                        draft.function(owner);
                    }
                }
            }
        }
        draft.kept.retain(|kept| !dropped.contains(kept));
        Some(())
    })
}
