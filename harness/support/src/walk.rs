//! Walks over a module.

use naga::{Block, Function, Module, Statement};

/// Every function, the entry points last.
pub fn functions(module: &Module) -> impl Iterator<Item = &Function> {
    let helpers = module.functions.iter().map(|(_, function)| function);
    helpers.chain(module.entry_points.iter().map(|entry| &entry.function))
}

/// The blocks directly inside a statement.
pub fn blocks_in(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(inner) => vec![inner],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

/// Whether a statement of `block` is wanted, at any depth.
pub fn has_statement(block: &Block, wanted: &impl Fn(&Statement) -> bool) -> bool {
    block
        .iter()
        .any(|it| wanted(it) || blocks_in(it).into_iter().any(|inner| has_statement(inner, wanted)))
}
