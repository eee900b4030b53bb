//! One operation, with the same operands from a buffer, from overrides and from constants.

mod errors;
mod module;
mod operand;
mod retype;

use std::collections::BTreeMap;

use naga::common::wgsl::TryToWgsl;
use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, Module, Scalar, ScalarKind, TypeInner};
use naga_case::Case;
use naga_parity_load::Claim;
use naga_parity_support::operands::operands_mut;
use naga_parity_support::validate;
use naga_parity_support::walk::functions;

use crate::dice::Dice;
use crate::printer::{Spelled, numbers, operation_name, spell};
use crate::style::{Folding, Habit, Style};
use module::{Operation, Source};
use operand::Operand;

/// How many operations of one case are taken, each of another name.
const OPERATIONS: usize = 6;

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
    circumstances: String,
    case: Case,
    folding: Folding,
    claim: Option<Claim>,
}

/// A [`Fold`] at one time of evaluation.
#[derive(Clone, Debug)]
pub struct Timed {
    /// What the operands are, such as `constants`.
    pub operands: &'static str,
    /// The operation, its types and the forms of its operands, by which known findings go.
    pub circumstances: String,
    /// It runs with the dispatch of the reference.
    pub spelled: Spelled,
    /// What the specification says of it, provided that it specifies the reference's result.
    pub claim: Option<Claim>,
    /// Whether naga is to evaluate it.
    pub is_folded: bool,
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
        let is_standard = operation
            .scalars()
            .all(|it| it.width <= 4 && ![Scalar::I16, Scalar::U16].contains(&it));
        let timing = |time, source, folding| {
            let circumstances = circumstances(name, time, operation, &operands);
            let claim = match error {
                _ if source == Source::Buffer => Some(Claim::Accepted),
                None => (!errors::may_overflow_unseen(name, &lanes)).then_some(Claim::Accepted),
                Some(rule) => {
                    is_standard.then(|| Claim::Refused(format!("{rule} ({circumstances})")))
                }
            };
            Timing {
                name: time,
                circumstances,
                case: operation.case(&operands, source, dice),
                folding,
                claim,
            }
        };
        let mut timings = vec![
            timing("a buffer", Source::Buffer, Folding::Avoided),
            timing("constants", Source::Constants, Folding::Concrete),
        ];
        // naga has no overrides of 64-bit integers, and gives a double an exponent that is one.
        let is_wide =
            |it| [Scalar::I64, Scalar::U64].contains(&it) || (name, it) == ("frexp", Scalar::F64);
        if !operation.scalars().any(is_wide) {
            timings.push(timing("overrides", Source::Overrides, Folding::Concrete));
        }
        if error.is_none() && is_same_when_abstract(operation, &lanes) {
            timings.push(timing("abstract values", Source::Literals, Folding::Abstract));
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
        let info = Validator::new(ValidationFlags::empty(), Capabilities::all())
            .validate(&self.case.module);
        style.folding = self.folding;
        let spelled = spell(&self.case, &info.ok()?, style).ok()?;
        let is_folded = self.folding != Folding::Avoided;
        Some(Timed {
            operands: self.name,
            circumstances: self.circumstances.clone(),
            spelled,
            claim: self.claim.clone(),
            is_folded,
            style,
        })
    }
}

/// Such as `select of constants; f32, bool; nested constructors`.
fn circumstances(name: &str, time: &str, operation: &Operation, operands: &[Operand]) -> String {
    let mut scalars: Vec<_> = operation.scalars().filter_map(TryToWgsl::try_to_wgsl).collect();
    scalars.dedup();
    let has_matrix = operation.types.iter().any(|ty| matches!(ty, TypeInner::Matrix { .. }));
    scalars.extend(has_matrix.then_some("matrix"));
    let parts = || operands.iter().flat_map(Operand::vectors_within);
    let form = if parts().any(|part| matches!(part, Operand::Zero(..))) {
        "; nested constructors, with a zero vector"
    } else if parts().next().is_some() {
        "; nested constructors"
    } else {
        ""
    };
    format!("{name} of {time}; {}{form}", scalars.join(", "))
}

/// Small numbers overflow in no type, and an abstract integer has a sign.
fn is_same_when_abstract(operation: &Operation, lanes: &[Vec<naga::Literal>]) -> bool {
    let values = || lanes.iter().flatten().map(|&lane| numbers::value(lane));
    let first = lanes[0][0].scalar();
    let suits = match operation.expression {
        Expression::Bitcast { .. } => false,
        // The exponent that the IR stores is as wide as the float.
        Expression::Math { fun: naga::MathFunction::Frexp, .. } => first == Scalar::F32,
        Expression::As { target, .. } => {
            target.kind != ScalarKind::Uint || values().all(|it| it >= 0.0)
        }
        _ => true,
    };
    suits
        && (first == Scalar::I32 || first.kind == ScalarKind::Float)
        && values().all(|it| it.abs() < 1024.0)
}

/// Some of the operations in a module, in other types and then in their own. Which, and with what
/// operands, does not depend on the rest of it.
pub fn folds(module: &Module, info: &ModuleInfo, seed: u32) -> Vec<Fold> {
    let helpers = module.functions.iter().map(|(handle, _)| &info[handle]);
    let entries = (0..module.entry_points.len()).map(|index| info.get_entry_point(index));
    let mut by_name = BTreeMap::<_, (u64, _, _)>::new();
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
    let chosen: Vec<_> = by_name.into_iter().take(OPERATIONS).collect();
    let retyped = chosen.iter().filter_map(|&((_, name), (_, ref operation, mut dice))| {
        let fold = Fold::new(name, &retype::retyped(operation, &mut dice)?, seed, dice);
        validate(&fold.reference.module).is_ok().then_some(fold)
    });
    let own = chosen
        .iter()
        .map(|&((_, name), (_, ref operation, dice))| Fold::new(name, operation, seed, dice));
    retyped.chain(own).collect()
}

/// Each operation on scalars, vectors and matrices.
fn operations(
    module: &Module,
    function: &Function,
    info: &FunctionInfo,
) -> Vec<(&'static str, Operation)> {
    let ty = |handle: naga::Handle<Expression>| info[handle].ty.inner_with(&module.types).clone();
    let all = function.expressions.iter().filter_map(|(handle, expression)| {
        let name = match expression {
            Expression::Swizzle { .. } | Expression::AccessIndex { .. } => "component",
            _ => operation_name(expression)?,
        };
        let mut expression = expression.clone();
        let types: Vec<_> = operands_mut(&mut expression).into_iter().map(|it| ty(*it)).collect();
        let is_plain = |it: &TypeInner| {
            matches!(it, TypeInner::Scalar(_) | TypeInner::Vector { .. } | TypeInner::Matrix { .. })
        };
        types
            .iter()
            .all(is_plain)
            .then(|| (name, Operation { expression, types, result: ty(handle) }))
    });
    all.collect()
}
