//! What is left of shaders that start as WGSL.

use naga::{Expression, Module, ResourceBinding, TypeInner};
use naga_case::{Case, Dispatch, Resource, WriterOptions};

use crate::{case, holds, lines, reduced};

pub const SCENE: &str = include_str!("scene.wgsl");
const MAIN: [&str; 2] = ["@compute @workgroup_size(1, 1, 1)", "fn main() {"];

#[test]
fn one_operation_deep_in_a_fragment_shader_is_all_that_stays() {
    let result = reduced(case(SCENE), |case| lines(&case.module).concat().contains("countOneBits"));
    assert_eq!(lines(&result.module), [MAIN[0], MAIN[1], "let t = countOneBits(0u);", "}"]);
}

#[test]
fn the_struct_that_modf_returns_keeps_the_shape_of_its_argument() {
    let shader = "@compute @workgroup_size(1) fn main() { var x = 1.5; let t = modf(vec3(x)); }";
    reduced(case(shader), |case| {
        let Module { types, special_types, .. } = &case.module;
        for (kind, &ty) in &special_types.predeclared_types {
            let naga::PredeclaredType::ModfResult { size, scalar } = *kind else { continue };
            let TypeInner::Struct { members, .. } = &types[ty].inner else { panic!("{kind:?}") };
            assert_eq!(types[members[0].ty].inner.vector_size_and_scalar(), Some((size, scalar)));
        }
        holds(&case.module, "math:Modf") && holds(&case.module, "expression:Splat")
    });
}

#[test]
fn a_stage_stays_if_the_bug_needs_it() {
    let result = reduced(case(SCENE), |case| holds(&case.module, "stage:Vertex"));
    let result = lines(&result.module);
    assert!(result.len() <= 7 && result.contains(&"@vertex".into()), "{result:#?}");
}

#[test]
fn dead_code_stays_if_the_bug_needs_it() {
    let mut case = case(&format!("{SCENE} struct Idle {{ a: f32, b: mat2x2<f32> }}"));
    let arena = &mut case.module.entry_points[1].function.expressions;
    let expr = arena.append(Expression::Literal(naga::Literal::I32(9)), naga::Span::UNDEFINED);
    let never_emitted = Expression::Unary { op: naga::UnaryOperator::BitwiseNot, expr };
    arena.append(never_emitted, naga::Span::UNDEFINED);

    let result = reduced(case, |case| {
        holds(&case.module, "unary:BitwiseNot") && lines(&case.module).concat().contains(": mat2x2")
    });
    assert_eq!(
        lines(&result.module),
        ["struct S {", "m: mat2x2<f32>,", "}", MAIN[0], MAIN[1], "}"]
    );
}

#[test]
fn a_name_or_an_option_stays_if_the_bug_needs_it() {
    let mut case = case(SCENE);
    (case.options.int_div_checks, case.options.msl.version) = (false, (2, 1));
    let result = reduced(case, |case| {
        !case.options.int_div_checks && lines(&case.module).concat().contains("var<private> seen")
    });
    assert_eq!(result.options, WriterOptions { int_div_checks: false, ..WriterOptions::default() });
    assert_eq!(lines(&result.module)[0], "var<private> seen: u32;");
}

#[test]
fn the_warm_up_is_dropped_or_reduced() {
    let both = Case { warm_up: Some(case(SCENE).module), ..case(SCENE) };
    assert!(reduced(both.clone(), |_| true).warm_up.is_none());
    let result = reduced(both, |case| case.warm_up.iter().any(|m| holds(m, "type:Sampler")));
    assert!(lines(&result.warm_up.unwrap()).len() <= 9);
    assert_eq!(lines(&result.module).len(), 3);
}

/// The offset in its buffer that a chain of constant indices leads to, and the type there.
fn place(module: &Module, pointer: naga::Handle<Expression>) -> Option<(usize, &TypeInner)> {
    let (base, index) = match module.entry_points[0].function.expressions[pointer] {
        Expression::GlobalVariable(global) => {
            let global = &module.global_variables[global];
            return global.binding.map(|_| (0, &module.types[global.ty].inner));
        }
        Expression::AccessIndex { base, index } => (base, index),
        _ => return None,
    };
    let (start, whole) = place(module, base)?;
    let (offset, ty) = match whole {
        TypeInner::Struct { members, .. } => {
            (members[index as usize].offset, members[index as usize].ty)
        }
        TypeInner::Array { base, stride, .. } => (index * stride, *base),
        _ => return None,
    };
    Some((start + offset as usize, &module.types[ty].inner))
}

#[test]
fn inputs_move_with_the_members_that_hold_them() {
    let mut case = case(
        "struct Inner { a: vec4<f32>, b: f32, c: u32, d: u32 }
         struct Outer { e: mat2x2<f32>, items: array<Inner> }
         @group(0) @binding(0) var<storage> data: Outer;
         @compute @workgroup_size(8) fn run() { let sum = data.items[2].c + data.items[2].d; }",
    );
    let at = ResourceBinding { group: 0, binding: 0 };
    let buffer =
        |words: &[u32]| Resource::Buffer(words.iter().flat_map(|w| w.to_le_bytes()).collect());
    let resources = [(at, buffer(&Vec::from_iter(0..36)))].into();
    case.dispatch = Some(Dispatch {
        entry_point: "run".into(),
        workgroups: [2, 1, 3],
        resources,
        immediates: vec![],
    });

    let result = reduced(case, |case| {
        let resource = case.dispatch.as_ref().and_then(|dispatch| dispatch.resources.get(&at));
        let Some(Resource::Buffer(bytes)) = resource else { return false };
        let loaded =
            case.module.entry_points[0].function.expressions.iter().filter_map(|(_, e)| {
                let Expression::Load { pointer } = *e else { return None };
                bytes.get(place(&case.module, pointer)?.0).copied()
            });
        loaded.eq([25, 26])
    });
    let dispatch = result.dispatch.unwrap();
    assert_eq!((dispatch.entry_point.as_str(), dispatch.workgroups), ("main", [1; 3]));
    assert_eq!(dispatch.resources[&at], buffer(&[25, 26]));
}
