//! What a case holds, and which of that says something about a bug.

use std::collections::BTreeSet;

use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::{Expression, Function, Module, ScalarKind, Statement, TypeInner};
use naga_parity_pipeline::walk::{blocks_in, functions};

/// Names of IR features.
pub(crate) type Traits = BTreeSet<&'static str>;

/// Every feature of `module`: the generator's census, and shapes that it does not count.
pub(crate) fn held_by(module: &Module) -> Traits {
    let census = naga_smith::census(module).into_iter();
    let mut traits: Traits = census.filter(|&(_, count)| count > 0).map(|(name, _)| name).collect();
    for (_, ty) in module.types.iter() {
        if let TypeInner::Struct { members, .. } = &ty.inner {
            let mut types = members.iter().map(|member| &module.types[member.ty].inner);
            if types.any(|inner| matches!(inner, TypeInner::Struct { .. })) {
                traits.insert("shape:NestedStruct");
            }
        }
    }
    for function in functions(module) {
        add_shapes(&function.body, function, module, &mut traits);
        if widens_to_other_sign(function, module) {
            traits.insert("shape:MixedSignWidening");
        }
    }
    traits
}

fn widens_to_other_sign(function: &Function, module: &Module) -> bool {
    use ScalarKind::{Sint, Uint};
    let context =
        ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
    let mut types = Typifier::new();
    function.expressions.iter().any(|(_, expression)| {
        let Expression::As { expr, target } = *expression else { return false };
        types.grow(expr, &function.expressions, &context).is_ok()
            && types.get(expr, &module.types).scalar().is_some_and(|from| {
                from.width < target.width
                    && matches!((from.kind, target.kind), (Sint, Uint) | (Uint, Sint))
            })
    })
}

fn add_shapes(block: &[Statement], function: &Function, module: &Module, traits: &mut Traits) {
    for statement in block {
        traits.extend(match statement {
            Statement::Loop { break_if: Some(_), .. } => Some("shape:BreakIf"),
            Statement::Switch { cases, .. } => {
                let falls = cases.iter().any(|case| case.fall_through && !case.body.is_empty());
                falls.then_some("shape:FallThrough")
            }
            Statement::Call { function: callee, arguments, .. } => {
                let mut pairs = arguments.iter().zip(&module.functions[*callee].arguments);
                let element = pairs.any(|(&argument, parameter)| {
                    module.types[parameter.ty].inner.pointer_space().is_some()
                        && matches!(
                            function.expressions[argument],
                            Expression::Access { .. } | Expression::AccessIndex { .. }
                        )
                });
                element.then_some("shape:ElementPointerArgument")
            }
            _ => None,
        });
        for inner in blocks_in(statement) {
            add_shapes(inner, function, module, traits);
        }
    }
}

/// The features of a reduced case that name its bug: those of the highest rank that it has.
pub(crate) fn telling(module: &Module) -> Traits {
    let mut traits = held_by(module);
    let highest = traits.iter().map(|name| rank(name)).max();
    traits.retain(|name| Some(rank(name)) == highest && rank(name) > 0);
    traits
}

/// How much a feature says about a bug when the reducer could not remove it.
///
/// A shader needs buffers, stores and conversions to show any result, so those rank below
/// operations. Which of them remain differs from one case to the next.
fn rank(name: &str) -> u8 {
    match name.split_once(':').unwrap_or_default() {
        ("stage" | "literal" | "size" | "image", _)
        | ("type", "Scalar" | "Pointer" | "ValuePointer")
        | ("space", "Storage" | "Handle")
        | ("statement", "Emit" | "Block" | "Store" | "Return" | "Atomic" | "ImageAtomic")
        | ("expression", "Literal" | "GlobalVariable" | "LocalVariable" | "FunctionArgument")
        | ("expression", "Load" | "AccessIndex" | "Unary" | "Binary" | "Math" | "Relational") => 0,
        ("expression", result) if result.ends_with("Result") => 0,
        ("type", "Vector" | "Array" | "Struct") | ("space", "Function" | "Private") => 1,
        ("expression", "ZeroValue" | "Compose" | "Splat" | "Swizzle" | "Constant") => 1,
        ("shape", "NestedStruct") | ("statement", "Call") => 1,
        ("shape", "MixedSignWidening") => 0,
        ("type" | "space" | "builtin", _) | ("statement", "If" | "Break") => 2,
        ("expression", "Access" | "As" | "Bitcast" | "Select" | "Override") => 2,
        _ => 3,
    }
}
