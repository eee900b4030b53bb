use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use spirv::Op;

use super::validate::validate;
use super::*;
use crate::spirv_binary::{HEADER, instructions, push, version};

const VERSIONS: [(u8, u8); 7] = [(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6)];

fn emit(declarations: &str, body: &str, lang_version: (u8, u8)) -> Vec<u32> {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
        {declarations}
        @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {{ {body} }}"
    );
    written(&source, lang_version)
}

fn written(source: &str, lang_version: (u8, u8)) -> Vec<u32> {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).unwrap();
    let options = spv::Options { lang_version, ..spv::Options::default() };
    spv::write_vec(&module, &info, &options, None).unwrap()
}

fn with_workgroup_array(version: (u8, u8)) -> Vec<u32> {
    let body = "tile = out; out[0] = tile[i] + dot4U8Packed(i, i);";
    emit("var<workgroup> tile: array<u32, 4>;", body, version)
}

fn edited(module: &[u32], from: &str, to: &str) -> Vec<u32> {
    let text = disassemble(module).unwrap();
    assert!(text.contains(from), "{text}");
    assemble(&text.replacen(from, to, 1)).unwrap()
}

fn errors(module: &[u32]) -> Vec<String> {
    match validate(module) {
        Ok(()) => Vec::new(),
        Err(Failure::Invalid { errors, .. }) => errors,
        Err(other) => panic!("{other}"),
    }
}

fn count(module: &[u32], op: Op) -> usize {
    instructions(module).filter(|instruction| instruction.parts().0 == op).count()
}

#[test]
fn misplaced_layouts_are_found_exactly_where_the_validator_finds_them() {
    let variables = [
        ("", "out[0] = i;"),
        ("var<workgroup> v: u32;", "out[0] = v;"),
        ("var<workgroup> v: array<u32, 4>;", "out = v;"),
        ("struct S { a: u32 } var<workgroup> v: S;", "out[0] = v.a;"),
        ("var<private> v: array<u32, 4>;", "out[0] = v[i];"),
        ("", "var v = out; out[0] = v[i];"),
    ];
    let mut faulty = 0;
    for version in VERSIONS {
        for (declarations, body) in variables {
            let module = emit(declarations, body, version);
            match validate::run(&module, version) {
                Ok(()) => assert_eq!(errors(&module), [""; 0]),
                Err(error) => {
                    assert!(one_line(&error).contains(explicit_layout::RULE), "{error}");
                    assert_eq!(errors(&module), [explicit_layout::ERROR]);
                    faulty += 1;
                }
            }
        }
    }
    assert_eq!(faulty, 2 * VERSIONS.len() + 2 * 2);
}

#[test]
fn misplaced_layouts_hide_no_error_before_them_or_after_them() {
    let faults = [
        ("OpIAdd", "OpFAdd", "Expected floating"),
        ("ArrayStride 4", "ArrayStride 2", "stride 2"),
        ("BuiltIn LocalInvocationIndex", "BuiltIn VertexIndex", "VertexIndex"),
    ];
    for version in VERSIONS {
        let module = with_workgroup_array(version);
        assert_eq!(errors(&module), [explicit_layout::ERROR]);
        for (from, to, expected) in faults {
            let errors = errors(&edited(&module, from, to));
            assert!(errors.len() == 2 && errors[1].contains(expected), "{version:?} {errors:?}");
            assert!(!errors[1].contains('\n'));
        }
    }
}

#[test]
fn uniform_buffers_get_the_strict_layout_rules() {
    let module =
        emit("@group(0) @binding(1) var<uniform> u: array<vec4u, 2>;", "_ = u[i];", (1, 5));
    let narrow = edited(&edited(&module, "%uint 4\n", "%uint 2\n"), "Stride 16", "Stride 8");
    assert!(errors(&narrow)[0].contains("alignment to 16"), "{:?}", errors(&narrow));
}

#[test]
fn a_module_with_hit_objects_can_fail_but_not_pass() {
    let source = "enable wgpu_ray_tracing_pipeline, wgpu_ray_tracing_invocation_reorder;
        @ray_generation fn main() { var hit: hit_object; hitObjectRecordEmpty(&hit); }";
    let module = written(source, (1, 4));
    assert!(matches!(validate(&module), Err(Failure::Skipped(_))), "{:?}", validate(&module));
    let with_edit = |edited: Op, edit: fn(&[u32]) -> Vec<u32>| {
        let mut words = module[..HEADER].to_vec();
        for (op, operands) in instructions(&module).map(|it| it.parts()) {
            push(&mut words, op, &if op == edited { edit(operands) } else { operands.to_vec() });
        }
        errors(&words)
    };
    assert_eq!(with_edit(Op::HitObjectRecordEmptyEXT, |_| Vec::new()).len(), 1);
    assert!(with_edit(Op::Branch, |_| vec![1])[0].contains("Label"));
}

#[test]
fn cut_modules_are_invalid() {
    let module = with_workgroup_array((1, 5));
    for length in [0, 1, 5, 6, module.len() / 2, module.len() - 1] {
        let errors = errors(&module[..length]);
        assert!(errors.iter().any(|error| error != explicit_layout::ERROR), "{length}");
    }
}

#[test]
fn assembly_keeps_its_stated_version_and_its_errors_name_the_line() {
    assert_eq!(version(&assemble("OpDecorate %1 BufferBlock").unwrap()), (1, 3));
    assert_eq!(version(&assemble("; SPIR-V\r\n; Version: 1.5\r\nOpNop").unwrap()), (1, 5));
    let error = assemble("OpNop\nOpNop\nOpNothing").unwrap_err().to_string();
    assert!(error.starts_with("line 3: ") && error.contains("OpNothing"), "{error}");
}

#[test]
fn optimising_gives_phi_nodes_and_inlines_in_forms_that_naga_reads() {
    let early = "fn f(n: u32) -> u32 {
        var sum = 0u;
        for (var k = 0u; k < n; k++) { if out[k] == 7u { return k; } sum += k; }
        return sum;
    }";
    let module = emit(early, "out[0] = f(i);", (1, 5));
    let shapes = [0, 1, 2, 3].map(|list| {
        let optimized = optimize::optimize(&module, list).unwrap();
        let options = naga::front::spv::Options::default();
        naga::front::spv::parse_u8_slice(bytemuck::cast_slice(&optimized), &options).unwrap();
        (count(&optimized, Op::Phi) > 0, count(&optimized, Op::ReturnValue))
    });
    assert_eq!(shapes, [(true, 2), (true, 1), (true, 0), (false, 0)]);
}
