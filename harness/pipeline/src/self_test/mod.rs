//! Sends a few cases with known answers through a route, to learn whether it can be trusted.
//!
//! A route that binds something wrongly would give a finding for most cases, all of them false.

use naga::{ResourceBinding, ShaderStage};
use naga_parity_emitters::{BackEnd, Scope, Side, Unit, emit_one};
use naga_parity_load::{self as load, Expectation, Language, Source, Subject};
use naga_parity_protocol::{Answer, Code, Failure, Program, Request, WgslJob, Worker};
use naga_parity_support::validate;

use crate::{Check, Role};

struct Sample {
    name: &'static str,
    wgsl: &'static str,
    /// The texels that it leaves at [`CANVAS`], which no header can say.
    canvas: &'static [u32],
}

const CANVAS: ResourceBinding = ResourceBinding { group: 1, binding: 0 };

/// Every route must take it.
const BUFFERS: Sample = Sample { name: "buffers", wgsl: include_str!("buffers.wgsl"), canvas: &[] };

/// A route may skip these by its written list, since it then skips every case like them.
const OTHERS: [Sample; 5] = [
    Sample { name: "workgroup", wgsl: include_str!("workgroup.wgsl"), canvas: &[] },
    Sample { name: "textures", wgsl: include_str!("textures.wgsl"), canvas: &[11, 12, 99, 14] },
    Sample { name: "samplers", wgsl: include_str!("samplers.wgsl"), canvas: &[] },
    Sample { name: "multisampled", wgsl: include_str!("multisampled.wgsl"), canvas: &[] },
    Sample { name: "depth", wgsl: include_str!("depth.wgsl"), canvas: &[] },
];

/// GLSL can neither give a texture two samplers nor load a depth, so it has this for those two.
const PAIRS: Sample = Sample { name: "pairs", wgsl: include_str!("pairs.wgsl"), canvas: &[] };

fn samples(back_end: BackEnd) -> impl Iterator<Item = &'static Sample> {
    let is_glsl = back_end == BackEnd::Glsl;
    let others =
        OTHERS.iter().filter(move |it| !is_glsl || !["samplers", "depth"].contains(&it.name));
    [&BUFFERS].into_iter().chain(others).chain(is_glsl.then_some(&PAIRS))
}

/// Gives the number of cases that passed, or why the route of `check` cannot be trusted.
pub fn run(check: Check, worker: &mut Worker) -> Result<u32, String> {
    match check.tool().ok_or_else(|| format!("{check} uses no tool"))? {
        (_, None, _) | (.., Role::Witness) => witness(worker),
        (_, Some(BackEnd::Glsl), Role::Compiler) => {
            Ok(compile(BackEnd::Glsl, worker)? + vulkanize(worker)?)
        }
        (_, Some(back_end), Role::Compiler) => compile(back_end, worker),
        (_, Some(back_end), Role::Device) => execute(back_end, worker),
        (_, Some(back_end), Role::StandIn) => {
            Ok(compile(back_end, worker)? + execute(back_end, worker)?)
        }
    }
}

/// Fails unless the tool refuses a request with a planted fault.
fn refuses(worker: &mut Worker, broken: &Request) -> Result<(), String> {
    match worker.call(broken) {
        Err(Failure::Invalid { .. }) => Ok(()),
        Err(failure) => Err(format!("invalid code gave: {failure}")),
        Ok(_) => Err("it accepted invalid code".into()),
    }
}

fn vulkanize(worker: &mut Worker) -> Result<u32, String> {
    let request = |body| {
        Request::Vulkanize(
            format!("#version 450\nvoid main() {{ {body} }}\n"),
            ShaderStage::Compute,
            1,
        )
    };
    match worker.call(&request("")) {
        Ok(Answer::Spirv(words)) if words.first() == Some(&spirv::MAGIC_NUMBER) => {
            refuses(worker, &request("never_defined();")).map(|()| 2)
        }
        _ => Err("it gives no SPIR-V for valid code".into()),
    }
}

/// Dawn must tell valid WGSL from invalid and, if it has a device, compute what is known.
fn witness(worker: &mut Worker) -> Result<u32, String> {
    let (subject, program) = BUFFERS.emit(BackEnd::Spv)?;
    let dispatch = subject.case.dispatch.unwrap_or_default();
    let job = WgslJob {
        text: BUFFERS.wgsl.into(),
        entry_point: Some(dispatch.entry_point.clone()),
        ..WgslJob::default()
    };
    let request = |job| Request::Wgsl(Box::new(job));
    worker.call(&request(job.clone())).map_err(|failure| format!("valid code gave: {failure}"))?;
    refuses(
        worker,
        &request(WgslJob {
            text: format!("{} const broken = never_defined;", job.text),
            ..job.clone()
        }),
    )?;
    match worker.call(&request(WgslJob { run: Some((program.layout, dispatch, 0)), ..job })) {
        Err(Failure::Skipped(_)) => Ok(2),
        answer => judge(&subject.expected, answer).map(|()| 3),
    }
}

fn judge(expected: &[Expectation], answer: Result<Answer, Failure>) -> Result<(), String> {
    match answer.map_err(|failure| format!("gave: {failure}"))? {
        Answer::Outputs(outputs) => expected.iter().try_for_each(|expected| {
            compare(expected, outputs.get(&expected.at).map_or(&[], Vec::as_slice))
        }),
        _ => Err("gave no outputs".into()),
    }
}

fn compile(back_end: BackEnd, worker: &mut Worker) -> Result<u32, String> {
    let (_, mut program) = BUFFERS.emit(back_end)?;
    let valid = Request::Compile(program.clone());
    worker.call(&valid).map_err(|failure| format!("valid code gave: {failure}"))?;
    match &mut program.code {
        // The last word ends the last function.
        Code::Spirv(words) => words.truncate(words.len() - 1),
        Code::Hlsl { source, .. } | Code::Msl { source, .. } | Code::Glsl { source, .. } => {
            source.push_str("void broken() { never_defined(); }\n");
        }
        Code::Dxil { .. } => unreachable!("naga writes no DXIL"),
    }
    refuses(worker, &Request::Compile(program)).map(|()| 2)
}

fn execute(back_end: BackEnd, worker: &mut Worker) -> Result<u32, String> {
    let mut passed = 0;
    for sample in samples(back_end) {
        let (subject, program) = sample.emit(back_end)?;
        let dispatch = subject.case.dispatch.unwrap_or_default();
        let verdict = match worker.call(&Request::Execute(program, dispatch)) {
            Err(Failure::Skipped(_)) if sample.name != BUFFERS.name => continue,
            answer => judge(&subject.expected, answer),
        };
        verdict.map_err(|why| format!("the case `{}` {why}", sample.name))?;
        passed += 1;
    }
    Ok(passed)
}

fn compare(Expectation { at, words }: &Expectation, bytes: &[u8]) -> Result<(), String> {
    let expected: Vec<_> = words.iter().flatten().copied().collect();
    let actual: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    if actual == expected {
        return Ok(());
    }
    let ResourceBinding { group, binding } = at;
    Err(format!("left {actual:?} in group {group}, binding {binding}, where {expected:?} is right"))
}

impl Sample {
    fn subject(&self) -> Result<Subject, String> {
        let source = Source { language: Language::Wgsl, text: self.wgsl.into() };
        let no_assembler = &mut |_: &str| unreachable!("it is WGSL");
        let mut subject =
            load::source(source, self.name, no_assembler).map_err(|e| e.to_string())?;
        // Versions that every tool takes.
        let options = &mut subject.case.options;
        options.spv.version = (1, 0);
        options.hlsl.shader_model = (6, 0);
        options.msl.version = (2, 1);
        if !self.canvas.is_empty() {
            let words = self.canvas.iter().copied().map(Some).collect();
            subject.expected.push(Expectation { at: CANVAS, words });
        }
        Ok(subject)
    }

    /// The legacy emitter writes it, so that no change under test can switch a route off.
    fn emit(&self, back_end: BackEnd) -> Result<(Subject, Program), String> {
        let subject = self.subject()?;
        let case = &subject.case;
        let info = validate(&case.module)?;
        let unit = Unit::new(case, &info, Scope::EntryPoint(0)).map_err(|e| e.to_string())?;
        let written = emit_one(&*Side::Legacy, case, &unit, back_end);
        let program = written.map_err(|refusal| refusal.to_string())?.program(&unit);
        Ok((subject, program))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_without_depth_textures_is_still_tested_on_all_else() {
        let with_depth = OTHERS.iter().filter(|sample| sample.wgsl.contains("texture_depth"));
        assert_eq!(with_depth.map(|sample| sample.name).collect::<Vec<_>>(), ["depth"]);
    }

    /// Needs no tool, so it also covers the routes that a system lacks.
    #[test]
    fn every_sample_has_answers_and_is_written_for_every_target() {
        for &back_end in BackEnd::ALL {
            for sample in samples(back_end) {
                let (subject, program) = sample.emit(back_end).unwrap();
                assert!(!subject.expected.is_empty(), "{}", sample.name);
                assert_eq!(program.entry_points.len(), 1, "{} {back_end}", sample.name);
            }
        }
    }
}
