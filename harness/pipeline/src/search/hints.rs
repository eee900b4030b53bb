//! The numbers that a shader compares its inputs with. Chance would seldom hit on one.

use naga::{BinaryOperator, Expression, Function, GlobalVariable, Handle, Literal, Module};
use naga::{Statement, SwitchValue, TypeInner};
use naga_parity_load::statements;
use naga_parity_support::walk::functions;

type Expr = Handle<Expression>;

/// A value worth trying for the scalar at an offset in a variable.
pub type Hint = (Handle<GlobalVariable>, usize, f64);

/// Every number that a shader holds.
pub fn literals(module: &Module) -> Vec<f64> {
    let arenas = functions(module).map(|it| &it.expressions).chain([&module.global_expressions]);
    let mut numbers: Vec<f64> =
        arenas.flat_map(|arena| arena.iter().filter_map(|(_, it)| number(module, it))).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers
}

pub fn hints(module: &Module) -> Vec<Hint> {
    let mut hints = Vec::new();
    for function in functions(module) {
        let mut add = |input: Expr, values: &[f64]| {
            if let Some((global, offset, _)) = place(module, function, input) {
                hints.extend(values.iter().map(|&value| (global, offset, value)));
            }
        };
        for (_, expression) in function.expressions.iter() {
            let Expression::Binary { op, left, right } = *expression else { continue };
            for (input, other) in [(left, right), (right, left)] {
                use BinaryOperator as B;
                match (op, number(module, &function.expressions[other])) {
                    (B::Equal | B::NotEqual | B::And, Some(it)) => add(input, &[it]),
                    (B::Less | B::LessEqual | B::Greater | B::GreaterEqual, Some(it)) => {
                        add(input, &[it - 1.0, it + 1.0]);
                    }
                    _ => {}
                }
            }
        }
        for (statement, _) in statements(&function.body) {
            let Statement::Switch { selector, cases } = statement else { continue };
            for case in cases {
                match case.value {
                    SwitchValue::I32(value) => add(*selector, &[value.into()]),
                    SwitchValue::U32(value) => add(*selector, &[value.into()]),
                    SwitchValue::Default => {}
                }
            }
        }
    }
    hints.sort_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)));
    hints.dedup();
    hints
}

fn number(module: &Module, expression: &Expression) -> Option<f64> {
    match *expression {
        Expression::Constant(it) => {
            number(module, &module.global_expressions[module.constants[it].init])
        }
        Expression::Literal(Literal::U32(value)) => Some(value.into()),
        Expression::Literal(Literal::I32(value)) => Some(value.into()),
        Expression::Literal(Literal::F32(value)) if value.abs() < 1e6 => Some(value.into()),
        _ => None,
    }
}

/// The part of a variable that `expression` is, if any. An array's first element stands for all.
fn place<'a>(
    module: &'a Module,
    function: &Function,
    expression: Expr,
) -> Option<(Handle<GlobalVariable>, usize, &'a TypeInner)> {
    let (base, index) = match function.expressions[expression] {
        Expression::GlobalVariable(it) => {
            return Some((it, 0, &module.types[module.global_variables[it].ty].inner));
        }
        Expression::Load { pointer } => return place(module, function, pointer),
        Expression::Access { base, .. } => (base, 0),
        Expression::AccessIndex { base, index } => (base, index as usize),
        _ => return None,
    };
    let (global, offset, ty) = place(module, function, base)?;
    let (step, ty) = match *ty {
        TypeInner::Struct { ref members, .. } => {
            (members[index].offset as usize, &module.types[members[index].ty].inner)
        }
        TypeInner::Array { base, .. } => (0, &module.types[base].inner),
        TypeInner::Vector { scalar, .. } => (index * usize::from(scalar.width), ty),
        _ => return None,
    };
    Some((global, offset + step, ty))
}
