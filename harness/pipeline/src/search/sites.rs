//! The statements that an entry point could run.

use std::collections::BTreeSet;

use naga::valid::{GlobalUse, ModuleInfo};
use naga::{Function, Module, Statement};
use naga_parity_load::statements;
use naga_parity_support::walk::functions;

pub struct Site<'a> {
    pub function: &'a Function,
    pub statement: &'a Statement,
    /// Its place among the statements of all functions.
    pub position: usize,
}

pub struct Sites<'a> {
    pub info: &'a ModuleInfo,
    pub entry_point: usize,
    /// The entry point's first, and each function's in the order of its text.
    pub all: Vec<Site<'a>>,
    /// Whether the entry point has a store to any resource.
    pub writes: bool,
}

impl<'a> Sites<'a> {
    pub fn of(module: &'a Module, info: &'a ModuleInfo, entry_point: usize) -> Self {
        let mut positions = 0..;
        let mut by_function: Vec<Vec<_>> = Vec::new();
        for function in functions(module) {
            let numbered = statements(&function.body).into_iter().zip(&mut positions);
            let site = |((statement, _), position)| Site { function, statement, position };
            by_function.push(numbered.map(site).collect());
        }
        let (mut all, mut pending) =
            (Vec::new(), BTreeSet::from([module.functions.len() + entry_point]));
        while let Some(index) = pending.pop_last() {
            for site in std::mem::take(&mut by_function[index]) {
                if let Statement::Call { function, .. } = site.statement {
                    pending.insert(function.index());
                }
                all.push(site);
            }
        }
        let uses = info.get_entry_point(entry_point);
        let writes = module.global_variables.iter().any(|(handle, global)| {
            global.binding.is_some()
                && uses[handle].intersects(GlobalUse::WRITE | GlobalUse::ATOMIC)
        });
        Self { info, entry_point, all, writes }
    }

    /// Those that do something. The others only evaluate or group.
    pub fn counted(&self) -> impl Iterator<Item = &Site<'a>> {
        self.all
            .iter()
            .filter(|it| !matches!(it.statement, Statement::Emit(_) | Statement::Block(_)))
    }
}
