//! How to see a finding with naga's own command line, `naga-cli`.

use naga::ShaderStage;
use naga::proc::BoundsCheckPolicy;
use naga_case::{Case, WriterOptions};
use naga_parity_emitters::{BackEnd, Scope, Unit};
use naga_parity_load::{Language, Subject};
use naga_parity_pipeline::{Check, Finding, Target};

/// The last shader model that `--shader-model` takes.
const LAST_SHADER_MODEL: (u8, u8) = (6, 7);

/// What `naga-cli` would use: `wanted` where it has a flag for that, and naga's defaults elsewhere.
pub(super) fn options(wanted: &WriterOptions, check: Check) -> WriterOptions {
    use naga::back::spv::WriterFlags as Flags;
    let mut options = WriterOptions { bounds_checks: wanted.bounds_checks, ..Default::default() };
    options.bounds_checks.binding_array = BoundsCheckPolicy::Unchecked;
    // It invents bindings, which code that is to be run cannot have.
    options.fake_missing_bindings =
        !check.executes() && !matches!(check, Check::Reference | Check::Roundtrip);
    options.spv.version = wanted.spv.version;
    options.spv.flags =
        (Flags::ADJUST_COORDINATE_SPACE | Flags::LABEL_VARYINGS | Flags::CLAMP_FRAG_DEPTH).bits();
    if wanted.spv.flags & Flags::DEBUG.bits() != 0 {
        options.spv.flags |= Flags::DEBUG.bits();
        options.spv.debug_info = true;
    }
    options.hlsl.shader_model = wanted.hlsl.shader_model.min(LAST_SHADER_MODEL);
    options.hlsl.special_constants = false;
    options.msl.version = wanted.msl.version;
    options
}

/// The commands that translate the reproducer and hand the result to the tool that objected.
pub(super) fn commands(finding: &Finding, subject: &Subject, language: Language) -> Option<String> {
    let case = &subject.case;
    let (flags, output) = match finding.target {
        Target::Wgsl => (String::new(), "out.wgsl"),
        // The shader is not the text that the front end read.
        _ if finding.route.unwrap_or(finding.check).tests_a_front_end()
            && subject.claim.is_none()
            && !subject.is_unread =>
        {
            return None;
        }
        // A trip through SPIR-V has steps that `naga-cli` lacks, such as spirv-opt.
        _ if finding.route.unwrap_or(finding.check) == Check::Roundtrip => return None,
        Target::BackEnd(BackEnd::Spv) => {
            let (major, minor) = case.options.spv.version;
            let debug = if case.options.spv.debug_info { "-g " } else { "" };
            (format!("{debug}--spirv-version {major}.{minor} {}", policy_flags(case)), "out.spv")
        }
        Target::BackEnd(BackEnd::Hlsl) => {
            let (major, minor) = case.options.hlsl.shader_model;
            (format!("--shader-model {major}{minor} "), "out.hlsl")
        }
        Target::BackEnd(BackEnd::Msl) => {
            let (major, minor) = case.options.msl.version;
            (format!("--metal-version {major}.{minor} {}", policy_flags(case)), "out.metal")
        }
        Target::BackEnd(BackEnd::Glsl) => glsl_flags(case)?,
        Target::FrontEnd(_) | Target::Ir => (String::new(), "ir.txt"),
    };
    let (before, input) = match language {
        Language::Wgsl => ("", "case.wgsl".to_owned()),
        Language::Spvasm => ("spirv-as case.spvasm -o case.spv\n", "case.spv".to_owned()),
        stage => ("", format!("--input-kind glsl --shader-stage {stage} case.{stage}")),
    };
    let mut overrides = String::new();
    for (name, value) in &case.overrides {
        overrides += &format!("--override {} ", shlex::try_quote(&format!("{name}={value}")).ok()?);
    }
    let after = tool_command(finding.check, case).unwrap_or_default();
    Some(format!("{before}naga {flags}{overrides}{input} {output}\n{after}"))
}

/// The flags and the name of the output, whose extension chooses the stage.
fn glsl_flags(case: &Case) -> Option<(String, &'static str)> {
    let [entry] = &case.module.entry_points[..] else { return None };
    let output = match entry.stage {
        ShaderStage::Vertex => "out.vert",
        ShaderStage::Fragment => "out.frag",
        ShaderStage::Compute => "out.comp",
        _ => return None,
    };
    let info = naga_parity_support::validate(&case.module).ok()?;
    let profile = Unit::new(case, &info, Scope::EntryPoint(0)).ok()?.glsl.profile();
    let policies = if case.glsl.checks_image_loads() { policy_flags(case) } else { String::new() };
    let name = shlex::try_quote(&entry.name).ok()?;
    Some((format!("--profile {profile} --entry-point {name} {policies}"), output))
}

fn policy_flags(case: &Case) -> String {
    let policies = case.options.bounds_checks;
    let mut flags = format!("--index-bounds-check-policy {:?} ", policies.index);
    for (name, policy) in [("buffer", policies.buffer), ("image-load", policies.image_load)] {
        if policy != policies.index {
            flags += &format!("--{name}-bounds-check-policy {policy:?} ");
        }
    }
    flags
}

fn tool_command(check: Check, case: &Case) -> Option<String> {
    match check {
        Check::SpirvVal => {
            let environment = match case.options.spv.version {
                (_, 0) => "1.0",
                (_, 1..=3) => "1.1",
                (_, 4) => "1.1spv1.4",
                (_, 5) => "1.2",
                _ => "1.3",
            };
            Some(format!("spirv-val --target-env vulkan{environment} out.spv"))
        }
        Check::Dxc => {
            let [entry] = &case.module.entry_points[..] else { return None };
            let stage = match entry.stage {
                ShaderStage::Vertex => "vs",
                ShaderStage::Fragment => "ps",
                ShaderStage::Compute => "cs",
                _ => return None,
            };
            let (major, minor) = case.options.hlsl.shader_model;
            let name = shlex::try_quote(&entry.name).ok()?;
            let narrow = if (major, minor) >= (6, 2) { " -enable-16bit-types" } else { "" };
            Some(format!("dxc -HV 2018{narrow} -T {stage}_{major}_{minor} -E {name} out.hlsl"))
        }
        Check::Glslang => Some(format!("glslangValidator -l {}", glsl_flags(case)?.1)),
        Check::Roundtrip => Some("naga out.wgsl".to_owned()),
        Check::Metal => Some("xcrun -sdk macosx metal -c out.metal".to_owned()),
        _ => None,
    }
}
