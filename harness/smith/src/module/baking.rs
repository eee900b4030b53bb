//! The pass behind the fences that give an expression a name.
//!
//! HLSL and MSL write some expressions with another type or precedence than they have in the IR.
//! One that has a name goes into a variable of the right type first.

use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::{
    BinaryOperator, Expression, Function, Handle, MathFunction, Module, Scalar, ScalarKind,
    TypeInner, VectorSize,
};

use crate::Fence;

pub(super) fn name_miswritten(module: &mut Module, fences: &[Fence]) {
    let functions = module.functions.iter().map(|(_, function)| function);
    let entries = module.entry_points.iter().map(|entry| &entry.function);
    let found: Vec<_> =
        functions.chain(entries).map(|function| miswritten(module, function, fences)).collect();
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for (function, handles) in functions.chain(entries).zip(found) {
        for handle in handles {
            function
                .named_expressions
                .entry(handle)
                .or_insert_with(|| format!("p{}", handle.index()));
        }
    }
}

fn miswritten(module: &Module, function: &Function, fences: &[Fence]) -> Vec<Handle<Expression>> {
    let context =
        ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
    let mut types = Typifier::new();
    let last = function.expressions.iter().next_back();
    if last.is_none_or(|(last, _)| types.grow(last, &function.expressions, &context).is_err()) {
        return Vec::new();
    }
    let changes = |&(handle, expression): &_| {
        let ty = types.get(handle, &module.types);
        fences.contains(&Fence::MslPromotedScalar) && changes_type(expression, ty)
            || fences.contains(&Fence::F64Narrowed) && is_narrowed(expression, ty)
            || fences.contains(&Fence::UnparenthesisedBuiltin) && lacks_parentheses(expression)
    };
    function.expressions.iter().filter(changes).map(|(handle, _)| handle).collect()
}

fn changes_type(expression: &Expression, ty: &TypeInner) -> bool {
    use MathFunction::*;
    let short = matches!(
        *ty,
        TypeInner::Scalar(Scalar { kind: ScalarKind::Sint | ScalarKind::Uint, width: 2 })
    );
    match *expression {
        Expression::Binary { op: BinaryOperator::And | BinaryOperator::InclusiveOr, .. } => {
            short || *ty == TypeInner::Scalar(Scalar::BOOL)
        }
        Expression::Math { fun: Degrees | Radians, .. } => *ty == TypeInner::Scalar(Scalar::F16),
        Expression::Math {
            fun: Dot4U8Packed | Pack4xI8 | Pack4xU8 | Pack4xI8Clamp | Pack4xU8Clamp,
            ..
        } => true,
        Expression::Select { .. } => matches!(ty, TypeInner::Vector { size: VectorSize::Tri, .. }),
        Expression::Unary { .. } | Expression::Binary { .. } | Expression::Math { .. } => short,
        _ => false,
    }
}

fn lacks_parentheses(expression: &Expression) -> bool {
    use MathFunction::{Atanh, Pack4xU8, Pack4xU8Clamp};
    matches!(expression, Expression::Math { fun: Atanh | Pack4xU8 | Pack4xU8Clamp, .. })
}

/// HLSL has few intrinsics for `double`, so every one is taken to lack it.
fn is_narrowed(expression: &Expression, ty: &TypeInner) -> bool {
    matches!(expression, Expression::Math { .. }) && ty.scalar() == Some(Scalar::F64)
}
