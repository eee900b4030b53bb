//! One operation, with the same operands from a buffer, from overrides and from constants.

mod errors;
mod module;
mod operand;

use std::collections::BTreeMap;

use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, Module, Scalar, ScalarKind, TypeInner};
use naga_case::Case;
use naga_parity_load::Claim;
use naga_parity_support::operands::operands_mut;
use naga_parity_support::walk::functions;

use crate::dice::Dice;
use crate::printer::{Spelled, numbers, operation_name, spell};
use crate::style::{Folding, Habit, Style};
use module::{Operation, Source};
use operand::Operand;

/// How many operations of one case are taken, each of another name.
const OPERATIONS: usize = 12;

/// One operation, with seeded operands.
#[derive(Clone, Debug)]
pub struct Fold {
    /// Such as `fract` or `%`.
    pub name: &'static str,
    /// A case that takes the operands from a buffer, and stores the result.
    pub reference: Case,
    timings: Vec<Timing>,
    style: Style,
}

#[derive(Clone, Debug)]
struct Timing {
    name: &'static str,
    case: Case,
    folding: Folding,
    claim: Option<Claim>,
}

/// A [`Fold`] at one time of evaluation.
#[derive(Clone, Debug)]
pub struct Timed {
    /// What the operands are, such as `constants`.
    pub operands: &'static str,
    /// It runs with the dispatch of the reference.
    pub spelled: Spelled,
    /// What the specification says of it, provided that it specifies the reference's result.
    pub claim: Option<Claim>,
    /// How it was spelled.
    pub style: Style,
}

impl Fold {
    /// The operation at each time of evaluation.
    pub fn times(&self) -> impl Iterator<Item = Timed> {
        self.timings.iter().filter_map(|timing| timing.spelled(self.style))
    }

    /// One of [`times`](Self::times), in another style.
    pub fn restyled(&self, timed: &Timed, style: Style) -> Option<Timed> {
        self.timings.iter().find(|timing| timing.name == timed.operands)?.spelled(style)
    }

    fn new(name: &'static str, operation: &Operation, seed: u32, mut dice: Dice) -> Self {
        let operands = operand::for_operation(&operation.expression, &operation.types, &mut dice);
        let lanes: Vec<_> = operands.iter().map(Operand::lanes).collect();
        let error = errors::broken_rule(name, &operation.expression, &operation.types, &lanes);
        let is_standard = operation.scalars().all(|it| it.width <= 4 && ![Scalar::I16, Scalar::U16].contains(&it));
        let claim = |time: &str| match &error {
            None => Some(Claim::Accepted),
            Some(rule) => is_standard.then(|| Claim::Refused(format!("{rule} ({name} of {time})"))),
        };
        let timing = |name, source, folding, claim| {
            Timing { name, case: operation.case(&operands, source, dice), folding, claim }
        };
        let mut timings = vec![
            timing("a buffer", Source::Buffer, Folding::Avoided, Some(Claim::Accepted)),
            timing("overrides", Source::Overrides, Folding::Concrete, claim("overrides")),
            timing("constants", Source::Constants, Folding::Concrete, claim("constants")),
        ];
        if error.is_none() && is_same_when_abstract(operation, &lanes) {
            timings.push(timing("abstract values", Source::Literals, Folding::Abstract, Some(Claim::Accepted)));
        }
        // `let` would give an abstract result a type of its own, and the others add nothing here.
        let idle = [Habit::Shadowing, Habit::Blanks, Habit::OddNames, Habit::Increments];
        let style = idle.into_iter().fold(Style::new(seed), Style::without);
        Self { name, reference: timings[0].case.clone(), timings, style }
    }
}

impl Timing {
    fn spelled(&self, mut style: Style) -> Option<Timed> {
        // The printer needs only the types, and the validator would refuse a division by zero.
        let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&self.case.module);
        style.folding = self.folding;
        let spelled = spell(&self.case, &info.ok()?, style).ok()?;
        Some(Timed { operands: self.name, spelled, claim: self.claim.clone(), style })
    }
}

/// Small numbers overflow in no type, and an abstract integer has a sign.
fn is_same_when_abstract(operation: &Operation, lanes: &[Vec<naga::Literal>]) -> bool {
    let values = || lanes.iter().flatten().map(|&lane| numbers::value(lane));
    let first = lanes[0][0].scalar();
    let suits = match operation.expression {
        Expression::Bitcast { .. } => false,
        Expression::As { target, .. } => target.kind != ScalarKind::Uint || values().all(|it| it >= 0.0),
        _ => true,
    };
    suits && (first == Scalar::I32 || first.kind == ScalarKind::Float) && values().all(|it| it.abs() < 1024.0)
}

/// Some of the operations in a module. Which, and with what operands, does not depend on the rest of it.
pub fn folds(module: &Module, info: &ModuleInfo, seed: u32) -> Vec<Fold> {
    let helpers = module.functions.iter().map(|(handle, _)| &info[handle]);
    let entries = (0..module.entry_points.len()).map(|index| info.get_entry_point(index));
    let mut by_name = BTreeMap::new();
    for (function, info) in functions(module).zip(helpers.chain(entries)) {
        for (name, operation) in operations(module, function, info) {
            let mut dice = Dice::new(seed, &operation.gist(name));
            let key = (Dice::new(seed, name.as_bytes()).bits(), name);
            let rank = dice.bits();
            if by_name.get(&key).is_none_or(|&(best, ..)| rank < best) {
                by_name.insert(key, (rank, operation, dice));
            }
        }
    }
    let chosen = by_name.into_iter().take(OPERATIONS);
    chosen.map(|((_, name), (_, operation, dice))| Fold::new(name, &operation, seed, dice)).collect()
}

/// Each operation on scalars, vectors and matrices.
fn operations(module: &Module, function: &Function, info: &FunctionInfo) -> Vec<(&'static str, Operation)> {
    let ty = |handle: naga::Handle<Expression>| info[handle].ty.inner_with(&module.types).clone();
    let all = function.expressions.iter().filter_map(|(handle, expression)| {
        let name = match expression {
            Expression::Swizzle { .. } | Expression::AccessIndex { .. } => "component",
            _ => operation_name(expression)?,
        };
        let mut expression = expression.clone();
        let types: Vec<_> = operands_mut(&mut expression).into_iter().map(|it| ty(*it)).collect();
        let is_plain = |it: &TypeInner| matches!(it, TypeInner::Scalar(_) | TypeInner::Vector { .. } | TypeInner::Matrix { .. });
        types.iter().all(is_plain).then(|| (name, Operation { expression, types, result: ty(handle) }))
    });
    all.collect()
}
