//! The passes, one family to a file. Each lists edits that might make the case smaller.
//!
//! An edit need not be right: one that leaves the module invalid or no smaller costs no test.

mod constants;
mod control;
mod edits;
mod expressions;
mod functions;
mod inputs;
mod items;
mod memory;
pub(crate) mod names;
mod parts;
pub(crate) mod setup;
mod statements;
mod types;
mod variables;

use crate::base::Base;
pub(crate) use edits::Edits;

pub(crate) struct Pass {
    pub name: &'static str,
    pub edits: for<'a> fn(&'a Base) -> Edits<'a>,
}

/// Large cuts come first, since they spare the later passes most of their tests.
pub(crate) const PASSES: &[Pass] = &[
    Pass { name: "simplifying the set-up", edits: setup::simplify },
    Pass { name: "removing entry points", edits: items::remove_entry_points },
    Pass { name: "removing what is unused", edits: items::remove_unused },
    Pass { name: "resetting options", edits: setup::reset_options },
    Pass { name: "resolving overrides", edits: constants::resolve_overrides },
    Pass { name: "renaming", edits: names::make_plain },
    Pass { name: "removing statements", edits: statements::remove },
    Pass { name: "flattening control flow", edits: control::flatten },
    Pass { name: "inlining calls", edits: functions::inline },
    Pass { name: "discarding results", edits: statements::keep_only_an_input },
    Pass { name: "forwarding stores", edits: memory::forward_stores },
    Pass { name: "storing operands", edits: statements::store_an_operand },
    Pass { name: "replacing expressions", edits: expressions::replace },
    Pass { name: "simplifying signatures", edits: functions::simplify_signatures },
    Pass { name: "picking components", edits: parts::pick_early },
    Pass { name: "narrowing values", edits: parts::narrow_lets },
    Pass { name: "narrowing variables", edits: variables::narrow },
    Pass { name: "removing members", edits: types::remove_members },
    Pass { name: "removing variables", edits: variables::remove },
    Pass { name: "folding loads", edits: memory::fold_loads },
    Pass { name: "simplifying variables", edits: variables::simplify },
    Pass { name: "simplifying constants", edits: constants::simplify },
    Pass { name: "unwrapping types", edits: types::unwrap },
    Pass { name: "simplifying types", edits: types::simplify },
    Pass { name: "shortening inputs", edits: inputs::shorten },
    Pass { name: "zeroing inputs", edits: inputs::zero },
];
