//! Runs the diff on what naga really writes, changed in allowed and in forbidden ways.

mod spirv_forms;
mod text_forms;

use std::collections::BTreeSet;

use naga::back::{hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga_parity_diff::{Comparison, HelperKind, Output, compare, helper_kinds};
use proptest::test_runner::{Config, RngSeed};

const COMPUTE: &str = include_str!("shaders/compute.wgsl");
const EXTENSIONS: &str = include_str!("shaders/extensions.wgsl");
const COOPERATIVE: &str = include_str!("shaders/cooperative.wgsl");

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)))
}

fn validate(module: &naga::Module) -> ModuleInfo {
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module).unwrap()
}

fn write_spirv(module: &naga::Module) -> Vec<u32> {
    let flags = spv::WriterFlags::DEBUG;
    let options = spv::Options { flags, lang_version: (1, 5), ..Default::default() };
    spv::write_vec(module, &validate(module), &options, None).unwrap()
}

fn write_hlsl(module: &naga::Module) -> String {
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_5, ..Default::default() };
    let mut text = String::new();
    let info = validate(module);
    hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, &info, None).unwrap();
    text
}

fn write_msl(module: &naga::Module) -> String {
    let options = msl::Options { lang_version: (3, 2), ..Default::default() };
    msl::write_string(module, &validate(module), &options, &Default::default()).unwrap().0
}

/// Gives the first function `a op b` on its arguments, which the prepass sees but nothing emits.
fn with_dead_operation(source: &str, op: naga::BinaryOperator) -> naga::Module {
    let mut module = parse(source);
    let (_, function) = module.functions.iter_mut().next().unwrap();
    let mut add = |expression| function.expressions.append(expression, naga::Span::UNDEFINED);
    let [left, right] = [0, 1].map(|index| add(naga::Expression::FunctionArgument(index)));
    add(naga::Expression::Binary { op, left, right });
    module
}

#[track_caller]
fn summary(baseline: Output, candidate: Output) -> String {
    match compare(baseline, candidate) {
        Comparison::Different { summary, .. } => summary,
        other => panic!("expected a difference, got {other:?}"),
    }
}

#[test]
fn every_kind_of_helper_is_recognised() {
    let mut seen = BTreeSet::new();
    for module in [COMPUTE, EXTENSIONS].map(parse) {
        seen.extend(helper_kinds(Output::Hlsl(&write_hlsl(&module))));
        seen.extend(helper_kinds(Output::Msl(&write_msl(&module))));
    }
    seen.extend(helper_kinds(Output::Spirv(&write_spirv(&parse(COMPUTE)))));
    seen.extend(helper_kinds(Output::Msl(&write_msl(&parse(COOPERATIVE)))));
    assert_eq!(Vec::from_iter(seen), HelperKind::ALL);
    assert_eq!(HelperKind::ALL.len(), 27);
}

#[test]
fn ray_query_functions_are_no_kind_of_spirv_helper() {
    let source = EXTENSIONS.replace("texture_external", "texture_2d<f32>").replace("- 1u", ", 0");
    assert_eq!(helper_kinds(Output::Spirv(&write_spirv(&parse(&source)))), BTreeSet::new());
}

#[test]
fn a_helper_that_nothing_calls_is_dropped() {
    let source =
        "fn f(a: i32, b: i32) -> i32 { return a; } @compute @workgroup_size(1) fn main() {}";
    let (dead, clean) = (with_dead_operation(source, naga::BinaryOperator::Modulo), parse(source));
    let check = |dead: Output, clean: Output| {
        assert_ne!(dead, clean);
        assert_eq!(compare(dead, clean), Comparison::Same);
        assert_eq!(compare(clean, dead), Comparison::Same);
        assert_eq!(helper_kinds(dead), BTreeSet::new());
    };
    check(Output::Spirv(&write_spirv(&dead)), Output::Spirv(&write_spirv(&clean)));
    check(Output::Hlsl(&write_hlsl(&dead)), Output::Hlsl(&write_hlsl(&clean)));
    check(Output::Msl(&write_msl(&dead)), Output::Msl(&write_msl(&clean)));
}

#[test]
fn a_users_function_is_no_helper_whatever_its_name() {
    for name in ["ConstructS", "ZeroValueint", "NagaBufferLength", "NagaDimensions2D", "naga_dot_x"]
    {
        let imitation = format!("fn {name}(lhs: i32, rhs: i32) -> i32 {{ return lhs; }}");
        let other = "fn other(lhs: i32, rhs: i32) -> i32 { return rhs; }";
        let original = parse(&format!("{imitation} {other}"));
        for changed in [parse(other), parse(&format!("{other} {imitation}"))] {
            summary(Output::Spirv(&write_spirv(&original)), Output::Spirv(&write_spirv(&changed)));
            summary(Output::Hlsl(&write_hlsl(&original)), Output::Hlsl(&write_hlsl(&changed)));
            summary(Output::Msl(&write_msl(&original)), Output::Msl(&write_msl(&changed)));
        }
    }
}

#[test]
fn languages_are_not_mixed() {
    assert!(summary(Output::Hlsl(""), Output::Msl("")).contains("different languages"));
}
