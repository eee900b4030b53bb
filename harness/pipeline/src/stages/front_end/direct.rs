//! The `direct` check: a user's GLSL or SPIR-V is judged without naga, and naga's reading is held to that.

use naga::ResourceBinding;
use naga_parity_emitters::{Emitter, Reading, Refusal, Scope, Side, Unit};
use naga_parity_load::{Claim, FrontEnd, Source, Subject};
use naga_parity_protocol::{Code, EntryPoint, Failure, Layout, Program, Request};
use rspirv::binary::Assemble;
use rspirv::dr::{self, Operand};
use spirv::Decoration;

use super::probe::{Probe, compare_sides};
use super::validity::read;
use super::{limits, witness};
use crate::reference::Promise;
use crate::stages::case_run::CaseRun;
use crate::stages::record::CheckRecord;
use crate::tools::Toolbox;
use crate::{Check, Target, ToolId};

/// The file as SPIR-V if it is valid, and otherwise why it is not. An error is a reason to skip.
fn compiled(source: &Source, tools: &mut Toolbox) -> Result<Result<Vec<u32>, String>, String> {
    let program = |code, entry_points| Program { code, entry_points, layout: Layout::default() };
    let Some(stage) = source.language.glsl_stage() else {
        let words = tools.assemble(&source.text).map_err(|_| "the text could not be assembled")?;
        return match tools.ask(
            Check::SpirvVal,
            &Request::Compile(program(Code::Spirv(words.clone()), Vec::new())),
        ) {
            Ok(_) => Ok(Ok(words)),
            Err(Failure::Skipped(reason)) => Err(reason),
            // naga does not claim to validate SPIR-V.
            Err(_) => Err("spirv-val refuses the file".into()),
        };
    };
    match tools.spirv(&Request::Vulkanize(source.text.clone(), stage, 1)) {
        Ok(words) => Ok(Ok(words)),
        Err(Failure::Invalid { errors, .. }) => {
            let code = Code::Glsl { source: source.text.clone(), reflection: Default::default() };
            let entry = EntryPoint { name: "main".into(), stage, workgroup_size: [1; 3] };
            match tools.ask(Check::Glslang, &Request::Compile(program(code, vec![entry]))) {
                Err(Failure::Invalid { errors: same, .. }) if same == errors => {
                    Ok(Err(format!("glslang says: {}", errors[0])))
                }
                _ => Err("glslang does not take the file as GLSL for Vulkan".into()),
            }
        }
        Err(Failure::Skipped(reason)) => Err(reason),
        Err(_) => Err("glslang failed on the file".into()),
    }
}

/// What `naga` makes of the file, unless it says that it lacks something in it.
fn reading(
    naga: &dyn Emitter,
    source: &Source,
    words: &[u32],
) -> Result<Result<Reading, Refusal>, String> {
    let is_glsl = source.language.glsl_stage().is_some();
    let read = |naga| read(naga, source, Some(words).filter(|_| !is_glsl), &Default::default());
    let limit = |reading: &Result<Reading, Refusal>| match reading {
        Ok(Reading::Refused { error, .. }) if is_glsl => limits::of_glsl(error),
        Ok(Reading::Refused { error, .. }) => limits::of_spirv(error),
        _ => None,
    };
    let reading = read(naga);
    match limit(&reading).filter(|_| limit(&read(&*Side::Legacy)).is_some()) {
        Some(what) => Err(format!("the front end lacks {what}")),
        None => Ok(reading),
    }
}

/// Whether a file that naga 31 refuses is valid, and within what naga offers.
pub fn is_wrongly_refused(subject: &Subject, tools: &mut Toolbox) -> bool {
    subject.source.as_ref().is_some_and(|source| {
        matches!(compiled(source, tools), Ok(Ok(words)) if reading(&*Side::Legacy, source, &words).is_ok())
    })
}

pub fn check(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    let subject = run.subject;
    let source = subject.source.as_ref().filter(|it| it.language.front_end() != FrontEnd::Wgsl);
    let source = source.ok_or("the shader is no GLSL or SPIR-V file")?;
    record.target = Target::FrontEnd(source.language.front_end());
    let (claim, words) = match compiled(source, run.tools)? {
        Ok(words) => (Claim::Accepted, words),
        Err(why) => (Claim::Refused(why), Vec::new()),
    };
    // `validity` holds naga to an author's verdict.
    if subject.claim.is_none() {
        let probe = Probe {
            text: &source.text,
            overrides: &subject.case.overrides,
            claim: Some(&claim),
            examine: None,
        };
        compare_sides(run.settings, record, |naga| probe.judge(reading(naga, source, &words)?))?;
    }
    let (Some(index), Some(dispatch), Claim::Accepted) =
        (subject.dispatched(), &subject.case.dispatch, claim)
    else {
        return if subject.claim.is_none() {
            Ok(())
        } else {
            Err("the shader has a `verdict:` line, and no kernel to run".into())
        };
    };
    if !subject.case.overrides.is_empty() {
        return Err("a driver gets no values for specialisation constants".into());
    }
    let unit = Unit::new(&subject.case, run.info, Scope::EntryPoint(index))
        .map_err(|_| "the overrides could not be resolved")?;
    let (layout, entry) =
        (unit.layout.ok_or("the bindings are invented")?, &unit.module.entry_points[0]);
    let entry = EntryPoint {
        name: entry.name.clone(),
        stage: entry.stage,
        workgroup_size: entry.workgroup_size,
    };
    let code = Code::Spirv(rebound(&words, &layout).ok_or("the code is malformed")?);
    let request =
        Request::Execute(Program { code, entry_points: vec![entry], layout }, dispatch.clone());

    let best = run.tools.open(&ToolId::best(Check::ExecVulkan))?;
    record.tool = Some(best.name.clone());
    let execute = |tools: &mut Toolbox, driver: usize| {
        let adapter = best
            .adapters
            .get(driver)
            .ok_or(Failure::Skipped("there is no further driver".into()))?;
        let id =
            ToolId { check: Check::ExecVulkan, adapter: (driver > 0).then(|| adapter.clone()) };
        tools.open(&id).map_err(Failure::Skipped)?;
        tools.call(&id, &request)
    };
    let own_words = Some(&words[..]).filter(|_| source.language.glsl_stage().is_none());
    witness::judge_readings(
        run,
        record,
        (own_words, Promise::Nothing, "the driver, given the file directly,"),
        &execute,
    )
}

/// The code with the binding numbers of the pipeline's layout.
fn rebound(words: &[u32], layout: &Layout) -> Option<Vec<u32>> {
    let mut module = dr::load_words(words).ok()?;
    let number = |operands: &[Operand], wanted| match *operands {
        [Operand::IdRef(id), Operand::Decoration(it), Operand::LiteralBit32(number)]
            if it == wanted =>
        {
            Some((id, number))
        }
        _ => None,
    };
    let sets: Vec<_> = module
        .annotations
        .iter()
        .filter_map(|it| number(&it.operands, Decoration::DescriptorSet))
        .collect();
    for annotation in &mut module.annotations {
        let Some((id, binding)) = number(&annotation.operands, Decoration::Binding) else {
            continue;
        };
        let at = ResourceBinding {
            group: sets.iter().find(|it| it.0 == id).map_or(0, |it| it.1),
            binding,
        };
        if let Some(bound) = layout.bindings.iter().find(|it| it.at == at) {
            annotation.operands[2] = Operand::LiteralBit32(bound.vulkan);
        }
    }
    Some(module.assemble())
}
