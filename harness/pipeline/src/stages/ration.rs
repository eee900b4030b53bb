//! Bounds the cost of a module with very many entry points. naga copies the module to write one
//! alone, and names everything again for each when it writes them together.

use naga_parity_emitters::Scope;
use naga_parity_load::Subject;
use naga_parity_support::walk::functions;

pub const TOO_MANY: &str =
    "naga goes over the whole module for each entry point, so some were left out";

/// The most expressions, or their like, that are copied for one case.
const BUDGET: usize = 1 << 23;
/// What a declaration weighs, in expressions.
const DECLARATION: usize = 32;

/// The scopes of a case that the budget allows, and whether that is fewer than all.
pub fn scopes(subject: &Subject) -> (Vec<Scope>, bool) {
    let module = &subject.case.module;
    let declared = module.types.len() + module.constants.len() + module.global_variables.len();
    let weights = functions(module)
        .map(|it| DECLARATION + it.expressions.len() + module.global_variables.len() / 8);
    let weight =
        1 + DECLARATION * declared + module.global_expressions.len() + weights.sum::<usize>();
    let most = (BUDGET / weight).max(1);
    let (dispatched, too_many) = (subject.dispatched(), module.entry_points.len() > most);
    let fits = |scope: &Scope| match scope.entry_point() {
        Some(index) => index < most || Some(index) == dispatched,
        None => !too_many,
    };
    (Scope::all(&subject.case).filter(fits).collect(), too_many)
}
