//! What a case holds, and which of that says something about a bug.

use std::collections::BTreeSet;

use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::{Expression, Function, Handle, Module, ScalarKind, Statement, TypeInner};
use naga_parity_support::operands::{inputs, operands, result_mut};
use naga_parity_support::walk::{blocks_in, functions};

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
        traits.extend(conversions(function, module));
    }
    traits
}

fn conversions(function: &Function, module: &Module) -> Traits {
    use ScalarKind::{Float, Sint, Uint};
    let context =
        ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
    let mut types = Typifier::new();
    let shape = |(_, expression): (_, &Expression)| {
        let Expression::As { expr, target } = *expression else { return None };
        types.grow(expr, &function.expressions, &context).ok()?;
        let from = types.get(expr, &module.types).scalar()?;
        match (from.kind, target.kind) {
            (Sint, Uint) | (Uint, Sint) if from.width < target.width => {
                Some("shape:MixedSignWidening")
            }
            (Float, Sint | Uint) if target.width == 2 => Some("shape:FloatToInt16"),
            _ => None,
        }
    };
    function.expressions.iter().filter_map(shape).collect()
}

/// Whether a loop's `continuing` or `break if` uses a value that its body has computed.
fn continuing_uses_body(statement: &Statement, function: &Function) -> bool {
    let Statement::Loop { body, continuing, break_if } = statement else { return false };
    let mut used = Vec::from_iter(*break_if);
    let mut pending: Vec<_> = continuing.iter().collect();
    while let Some(statement) = pending.pop() {
        let emitted = defined_by(statement).into_iter();
        used.extend(emitted.flat_map(|handle| operands(&function.expressions[handle])));
        used.extend(inputs(statement));
        pending.extend(blocks_in(statement).into_iter().flat_map(|block| block.iter()));
    }
    body.iter().flat_map(defined_by).any(|handle| used.contains(&handle))
}

fn defined_by(statement: &Statement) -> Vec<Handle<Expression>> {
    match statement {
        Statement::Emit(range) => range.clone().collect(),
        _ if !blocks_in(statement).is_empty() => Vec::new(),
        _ => Vec::from_iter(result_mut(&mut statement.clone()).copied()),
    }
}

fn add_shapes(block: &[Statement], function: &Function, module: &Module, traits: &mut Traits) {
    for statement in block {
        traits.extend(
            continuing_uses_body(statement, function).then_some("shape:ContinuingUsesBody"),
        );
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
pub(crate) fn rank(name: &str) -> u8 {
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
        ("shape", "MixedSignWidening" | "FloatToInt16" | "ContinuingUsesBody") => 0,
        ("type" | "space" | "builtin", _) | ("statement", "If" | "Break") => 2,
        ("expression", "Access" | "As" | "Bitcast" | "Select" | "Override") => 2,
        _ => 3,
    }
}
