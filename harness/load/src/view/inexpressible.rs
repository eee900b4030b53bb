//! The written list of what the IR can say and WGSL, as naga writes it, cannot.

use std::collections::HashSet;

use naga::proc::Layouter;
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Binding, Block, BuiltIn, Expression, ImageClass, ImageDimension, MathFunction, Module};
use naga::{RelationalFunction, Scalar, Statement, TypeInner};
use naga_parity_support::walk::{blocks_in, functions};

const COMPONENT: &str = "a pointer to a vector's component";

/// The first thing in a valid module that WGSL cannot say.
pub fn find(module: &Module, info: &ModuleInfo) -> Option<&'static str> {
    let mut layouter = Layouter::default();
    layouter.update(module.to_ctx()).expect("the module is valid");
    let helpers = module.functions.iter().map(|(handle, _)| &info[handle]);
    let entries = (0..module.entry_points.len()).map(|index| info.get_entry_point(index));
    let handles = handle_types(module);
    module
        .types
        .iter()
        // The GLSL front end leaves behind the types of every overload of a built-in function.
        .filter(|(handle, ty)| {
            !matches!(ty.inner, TypeInner::Image { .. }) || handles.contains(handle)
        })
        .find_map(|(handle, ty)| in_type(module, &layouter, handle, &ty.inner))
        .or_else(|| {
            functions(module).zip(helpers.chain(entries)).find_map(|(function, info)| {
                let mut expressions = function.expressions.iter();
                expressions
                    .find_map(|(_, expression)| in_expression(module, info, expression))
                    .or_else(|| in_block(module, info, &function.body))
                    .or_else(|| function.arguments.iter().find_map(|it| in_binding(&it.binding)))
                    .or_else(|| in_binding(&function.result.as_ref()?.binding))
            })
        })
}

/// The types of variables and arguments, and of the elements of binding arrays.
fn handle_types(module: &Module) -> HashSet<naga::Handle<naga::Type>> {
    let globals = module.global_variables.iter().map(|(_, global)| global.ty);
    let arguments = functions(module).flat_map(|it| &it.arguments).map(|argument| argument.ty);
    let element = |ty: naga::Handle<naga::Type>| match module.types[ty].inner {
        TypeInner::BindingArray { base, .. } => base,
        _ => ty,
    };
    globals.chain(arguments).map(element).collect()
}

fn in_type(
    module: &Module,
    layouter: &Layouter,
    handle: naga::Handle<naga::Type>,
    ty: &TypeInner,
) -> Option<&'static str> {
    match *ty {
        TypeInner::RayQuery { .. } | TypeInner::HitObject => Some("ray queries or hit objects"),
        TypeInner::Image { dim: ImageDimension::D1, arrayed: true, .. } => {
            Some("arrayed 1D textures")
        }
        TypeInner::Image {
            class: ImageClass::Sampled { multi: true, .. } | ImageClass::Depth { multi: true },
            arrayed: true,
            ..
        } => Some("arrayed multisampled textures"),
        TypeInner::Array { base, stride, .. } if stride != layouter[base].to_stride() => {
            Some("an array's stride")
        }
        TypeInner::Struct { ref members, span } => {
            let aligned =
                |offset, ty: naga::Handle<naga::Type>| layouter[ty].alignment.is_aligned(offset);
            let natural = members[0].offset == 0
                && members.iter().all(|member| aligned(member.offset, member.ty))
                && (aligned(span, handle) || ty.is_dynamically_sized(&module.types));
            let special =
                module.special_types.predeclared_types.values().any(|&special| special == handle);
            (!natural && !special && members.iter().all(|member| member.binding.is_none()))
                .then_some("this struct layout")
                .or_else(|| members.iter().find_map(|member| in_binding(&member.binding)))
        }
        _ => None,
    }
}

fn in_binding(binding: &Option<Binding>) -> Option<&'static str> {
    use BuiltIn::{BaseInstance, BaseVertex, CullDistance, PointCoord, PointSize, WorkGroupSize};
    match binding {
        Some(Binding::BuiltIn(
            BaseInstance | BaseVertex | CullDistance | PointCoord | PointSize | WorkGroupSize,
        )) => Some("a built-in value"),
        _ => None,
    }
}

fn in_expression(
    module: &Module,
    info: &FunctionInfo,
    expression: &Expression,
) -> Option<&'static str> {
    match *expression {
        Expression::Bitcast { expr, ty } => {
            let from = info[expr].ty.inner_with(&module.types).scalar()?;
            let to = module.types[ty].inner.scalar()?;
            let halves = [from, to].contains(&Scalar::F16) && from.width.max(to.width) == 4;
            (from.width != to.width && !halves).then_some("this bit cast between widths")
        }
        Expression::Math { fun: MathFunction::Outer, .. } => Some("outer products"),
        Expression::Math { fun: MathFunction::Inverse, .. } => Some("matrix inverses"),
        Expression::Relational {
            fun: RelationalFunction::IsNan | RelationalFunction::IsInf,
            ..
        } => Some("isNan or isInf"),
        _ => None,
    }
}

fn in_block(module: &Module, info: &FunctionInfo, block: &Block) -> Option<&'static str> {
    let is_component = |&pointer: &naga::Handle<Expression>| {
        let ty = info[pointer].ty.inner_with(&module.types);
        matches!(ty, TypeInner::ValuePointer { size: None, .. })
    };
    block.iter().find_map(|statement| match statement {
        Statement::Switch { cases, .. }
            if cases.iter().any(|case| case.fall_through && !case.body.is_empty()) =>
        {
            Some("fall-through")
        }
        Statement::WorkGroupUniformLoad { pointer, .. } if is_component(pointer) => Some(COMPONENT),
        Statement::Call { arguments, .. } if arguments.iter().any(is_component) => Some(COMPONENT),
        // The front end keeps a string's escapes as they are, so no escape gives a bare quote.
        Statement::DebugPrintf { format, .. }
            if format.replace(r"\\", "").replace(r#"\""#, "").contains('"') =>
        {
            Some("a bare quote in a string")
        }
        _ => blocks_in(statement).into_iter().find_map(|it| in_block(module, info, it)),
    })
}
