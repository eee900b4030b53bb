//! Detours that mend the module after the front end has made it.

use naga::{Block, Expression, Function, Handle, ImageClass, Module, PredeclaredType};
use naga::{Statement, SwizzleComponent, Type, TypeInner, VectorSize};

use naga_parity_support::walk::blocks_in;

/// A gather from a depth image gives four texels, which the front end splats as if they were one.
pub fn unsplat_gathers(module: &mut Module) -> bool {
    let mut changed = false;
    for (_, Function { expressions, .. }) in module.functions.iter_mut() {
        let splats = expressions.iter().filter_map(|(handle, expression)| {
            let &Expression::Splat { value, .. } = expression else { return None };
            let gathers =
                matches!(expressions[value], Expression::ImageSample { gather: Some(_), .. });
            gathers.then_some((handle, value))
        });
        for (splat, vector) in splats.collect::<Vec<_>>() {
            let (size, pattern) = (VectorSize::Quad, SwizzleComponent::XYZW);
            expressions[splat] = Expression::Swizzle { size, vector, pattern };
            changed = true;
        }
    }
    changed
}

/// Gives each parameter that takes a storage image or a sampler the type of its argument.
pub fn type_image_parameters(module: &mut Module) -> bool {
    let mut changed = false;
    let handles: Vec<_> = module.functions.iter().map(|(handle, _)| handle).collect();
    // A caller comes after its callees, and may pass a parameter on.
    for caller in handles.into_iter().rev() {
        let mut passed = Vec::new();
        arguments_in(&module.functions[caller].body, &mut passed);
        for (callee, index, argument) in passed {
            let caller = &module.functions[caller];
            let ty = match caller.expressions[argument] {
                Expression::GlobalVariable(global) => module.global_variables[global].ty,
                Expression::FunctionArgument(own) => caller.arguments[own as usize].ty,
                _ => continue,
            };
            if let TypeInner::Image { class: ImageClass::Storage { .. }, .. }
            | TypeInner::Sampler { comparison: true } = module.types[ty].inner
            {
                module.functions[callee].arguments[index].ty = ty;
                changed = true;
            }
        }
    }
    changed
}

/// The callee, position and value of each argument of each call.
fn arguments_in(block: &Block, found: &mut Vec<(Handle<Function>, usize, Handle<Expression>)>) {
    for statement in block {
        if let Statement::Call { function, arguments, .. } = statement {
            found.extend(arguments.iter().enumerate().map(|(index, &it)| (*function, index, it)));
        }
        blocks_in(statement).into_iter().for_each(|inner| arguments_in(inner, found));
    }
}

/// Registers the types that `modf` and `frexp` return in the `original` module.
pub fn add_result_types(module: &mut Module, original: &Module) -> bool {
    let mut added = false;
    for ty in original.special_types.predeclared_types.keys() {
        if matches!(ty, PredeclaredType::ModfResult { .. } | PredeclaredType::FrexpResult { .. }) {
            module.generate_predeclared_type(ty.clone());
            added = true;
        }
    }
    added
}

/// Removes the stores that zero a whole workgroup variable with atomics in it. The IR has no such
/// store, and zeroes workgroup memory without one.
pub fn drop_zeroing_of_atomics(module: &mut Module) -> bool {
    let mut dropped = false;
    let Module { functions, global_variables, types, .. } = module;
    for (_, Function { body, expressions, .. }) in functions.iter_mut() {
        drop_stores(body, &mut |pointer| {
            let Expression::GlobalVariable(global) = expressions[pointer] else { return false };
            let ty = global_variables[global].ty;
            let whole = !matches!(types[ty].inner, TypeInner::Atomic(_)) && holds_atomic(types, ty);
            dropped |= whole;
            whole
        });
    }
    dropped
}

fn holds_atomic(types: &naga::UniqueArena<Type>, ty: Handle<Type>) -> bool {
    match types[ty].inner {
        TypeInner::Atomic(_) => true,
        TypeInner::Array { base, .. } => holds_atomic(types, base),
        TypeInner::Struct { ref members, .. } => {
            members.iter().any(|member| holds_atomic(types, member.ty))
        }
        _ => false,
    }
}

/// The zeroing is in an `If`, which spirv-opt may have wrapped in a `Switch`.
fn drop_stores(block: &mut Block, unwanted: &mut impl FnMut(Handle<Expression>) -> bool) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Store { pointer, .. } if unwanted(*pointer) => {
                *statement = Statement::Block(Block::new());
            }
            Statement::If { accept, .. } => drop_stores(accept, unwanted),
            Statement::Switch { cases, .. } => {
                cases.iter_mut().for_each(|case| drop_stores(&mut case.body, unwanted));
            }
            _ => {}
        }
    }
}
