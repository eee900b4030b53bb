//! The `tint` check: Dawn, which shares nothing with naga, gives a second opinion on WGSL.
//!
//! For a user's shader it judges naga's reading. For a generated case it judges the texts that
//! `spelling`, `folding` and `validity` hold naga to.

use naga::valid::{Capabilities as Caps, ModuleInfo};
use naga::{AddressSpace, ImageClass, Module, ShaderStage, Statement, StorageAccess, TypeInner};
use naga_case::Case;
use naga_parity_emitters::{Emitter, Overrides, Reading};
use naga_parity_load::{Claim, Subject, claim_header};
use naga_parity_protocol::{Failure, Layout, Request, WgslJob};
use naga_parity_spell::{Habit, Spelled, Style, entry_name, folds, spell, trials, without_names};
use naga_parity_support::{validate_for, walk};

use super::probe::{Probe, WITNESS, compare_sides};
use super::validity::read;
use super::{is_explored, seed_of, witness};
use crate::reference::Promise;
use crate::stages::case_run::CaseRun;
use crate::stages::record::{CheckRecord, Fault, UNVOTED};
use crate::tools::Toolbox;
use crate::{Check, Detail, Kind, Relation, ToolId};

const BEYOND_WEBGPU: &str = "the shader uses what WebGPU lacks";

const OF_WEBGPU: Caps = Caps::MULTISAMPLED_SHADING
    .union(Caps::CUBE_ARRAY_TEXTURES)
    .union(Caps::SHADER_FLOAT16)
    .union(Caps::DUAL_SOURCE_BLENDING)
    .union(Caps::CLIP_DISTANCES)
    .union(Caps::PRIMITIVE_INDEX)
    .union(Caps::LINEAR_INTERPOLATION)
    .union(Caps::TEXTURE_EXTERNAL)
    .union(Caps::STORAGE_TEXTURE_16BIT_NORM_FORMATS)
    .union(Caps::IMMEDIATES)
    .union(Caps::SUBGROUP);

/// naga's own extensions, where no capability shows them.
const OF_NAGA_ALONE: [&str; 6] =
    ["wgpu_", "f64", "i64", "u64", "subgroupBallot()", "subgroupBallotFind"];

pub fn check(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    record.tool = Some(run.tools.open(&ToolId::best(Check::Tint))?.name.clone());
    match run.subject.wgsl() {
        _ if is_explored(run.subject) => own_texts(run, record),
        Some(_) => users_text(run, record),
        None => Err("the shader is not WGSL".into()),
    }
}

/// Whether Tint accepts the WGSL that `subject` was read from.
pub fn accepts(subject: &Subject, tools: &mut Toolbox) -> bool {
    subject.wgsl().is_some_and(|text| {
        verdict(tools, &job(text, None, &subject.case.overrides)) == Ok(Claim::Accepted)
    })
}

/// naga needs no directive for subgroups, and does not analyse their uniformity.
fn job(text: &str, entry_point: Option<String>, overrides: &Overrides) -> WgslJob {
    let needs_directive = ["subgroup", "quad"].iter().any(|it| text.contains(it))
        && !text.contains("enable subgroups");
    let directives = if needs_directive {
        "enable subgroups; diagnostic(off, subgroup_uniformity); "
    } else {
        ""
    };
    WgslJob {
        text: format!("{directives}{text}"),
        entry_point,
        overrides: overrides.clone(),
        run: None,
    }
}

fn verdict(tools: &mut Toolbox, job: &WgslJob) -> Result<Claim, String> {
    match tools.ask(Check::Tint, &Request::Wgsl(Box::new(job.clone()))) {
        Ok(_) => Ok(Claim::Accepted),
        Err(Failure::Invalid { errors, .. }) => {
            Ok(Claim::Refused(format!("Tint says: {}", without_names(&errors[0]))))
        }
        Err(Failure::Skipped(reason)) => Err(reason),
        Err(_) => Err("Dawn failed on the shader".into()),
    }
}

/// Runs the kernel of `case`, whose text `job` has.
fn runner(
    job: &WgslJob,
    case: &Case,
    info: &ModuleInfo,
) -> Option<impl Fn(&mut Toolbox, usize) -> Result<naga_parity_protocol::Answer, Failure> + use<>> {
    let (index, dispatch) =
        (case.executed_stages().pop().filter(|_| case.draw.is_none())?, case.dispatch.clone()?);
    let layout = Layout::new(
        &case.module,
        |it| !info.get_entry_point(index)[it].is_empty(),
        &case.options.hlsl,
    );
    let job = job.clone();
    Some(move |tools: &mut Toolbox, driver| {
        let run = Some((layout.clone(), dispatch.clone(), driver));
        tools.ask(Check::Tint, &Request::Wgsl(Box::new(WgslJob { run, ..job.clone() })))
    })
}

fn is_of_webgpu(module: &Module, text: &str) -> bool {
    let Ok(info) = validate_for(module, OF_WEBGPU) else { return false };
    let vertex_stages =
        module.entry_points.iter().enumerate().filter(|(_, it)| it.stage == ShaderStage::Vertex);
    let vertex_stage_writes = module.global_variables.iter().any(|(handle, global)| {
        let access = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Storage { access }, _)
            | (_, &TypeInner::Image { class: ImageClass::Storage { access, .. }, .. }) => access,
            _ => return false,
        };
        access.contains(StorageAccess::STORE)
            && vertex_stages
                .clone()
                .any(|(index, _)| !info.get_entry_point(index)[handle].is_empty())
    });
    let has_atomic_texture = module.types.iter().any(|(_, ty)| {
        matches!(ty.inner, TypeInner::Image { class: ImageClass::Storage { access, .. }, .. } if access.contains(StorageAccess::ATOMIC))
    });
    let is_bare_ballot =
        |it: &Statement| matches!(it, Statement::SubgroupBallot { predicate: None, .. });
    let has_bare_ballot =
        walk::functions(module).any(|it| walk::has_statement(&it.body, &is_bare_ballot));
    !vertex_stage_writes
        && !has_atomic_texture
        && !has_bare_ballot
        && !OF_NAGA_ALONE.iter().any(|word| text.contains(word))
}

fn users_text(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    let (subject, case) = (run.subject, &run.subject.case);
    let source = subject.source.as_ref().ok_or("the case has no source")?;
    let kernel = subject.dispatched().map(|index| case.module.entry_points[index].name.clone());
    let job = job(&source.text, kernel, &case.overrides);
    // The values of overrides may be made up, so they are no part of the verdict.
    let claim = verdict(run.tools, &WgslJob { entry_point: None, ..job.clone() })?;
    if claim != Claim::Accepted && !is_of_webgpu(&case.module, &source.text) {
        return Err(BEYOND_WEBGPU.into());
    }
    match &subject.claim {
        Some(stated) if (*stated == Claim::Accepted) != (claim == Claim::Accepted) => {
            return Err("Tint disagrees with the `verdict:` line".into());
        }
        // `validity` holds naga to it.
        Some(_) => record.pass(),
        None => {
            let probe = Probe {
                text: &source.text,
                overrides: &case.overrides,
                claim: Some(&claim),
                examine: None,
            };
            let judge = |naga: &dyn Emitter| match read(naga, source, None, &case.overrides) {
                Ok(Reading::Refused { .. }) if claim != Claim::Accepted => Ok(None),
                reading => probe.judge(reading),
            };
            compare_sides(run.settings, record, judge)?;
        }
    }
    match runner(&job, case, run.info).filter(|_| claim == Claim::Accepted) {
        Some(execute) => {
            witness::judge_readings(run, record, (None, Promise::Tint, "Dawn"), &execute)
        }
        None => Ok(()),
    }
}

fn own_texts(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    let (case, seed) = (&run.subject.case, seed_of(run.subject));
    let style: Style = Style::new(seed);
    let style = style.tripping().map_or(style, |it| style.with(it));
    let spelled = spell(case, run.info, style)?;
    if !is_of_webgpu(&case.module, &spelled.text) {
        return Err(BEYOND_WEBGPU.into());
    }
    let kernel = run.subject.dispatched().map(entry_name);
    let mut ask = |spelled: &Spelled| {
        let refusal = second_opinion(run.tools, spelled, kernel.clone(), &Claim::Accepted)?;
        let mut result = || {
            wrong_result(run.tools, spelled, kernel.clone(), (case, run.info)).unwrap_or_else(
                |why| {
                    record.skip(why);
                    None
                },
            )
        };
        Ok::<_, String>(refusal.or_else(&mut result))
    };
    let mut faults = Vec::from_iter(ask(&spelled)?);
    // Dawn has a known fault with this habit.
    if let Some(fault) = faults.last_mut()
        && ask(&spell(case, run.info, style.without(Habit::LateVariables))?)?.is_none()
    {
        fault.message += &format!(" (only with the habit `{}`)", Habit::LateVariables);
        fault.detour = Some(Habit::LateVariables.name());
    }
    let mut judge = |spelled: &Spelled, kernel, claim: &Claim| {
        second_opinion(run.tools, spelled, kernel, claim).map(|fault| faults.extend(fault))
    };

    for trial in trials(seed)
        .into_iter()
        .filter(|it| !OF_NAGA_ALONE.iter().any(|word| it.text.contains(word)))
    {
        let has_kernel = trial.text.contains("@compute") && trial.text.contains("fn main(");
        // Some rules of overrides hold only once there is a pipeline.
        if has_kernel || !trial.text.contains("override ") {
            let spelled = Spelled { text: trial.text, overrides: trial.overrides };
            judge(&spelled, has_kernel.then(|| "main".into()), &trial.claim)?;
        }
    }
    if let Some(fold) = folds(&case.module, run.info, seed).pop() {
        // What has no value at run time may be an error in a constant.
        let is_settled =
            witness::expected_of(&fold.reference, Promise::Tint).is_ok_and(|it| it.words().1 == 0);
        for timed in fold.times().filter(|it| it.is_folded) {
            if let Some(claim) =
                timed.claim.as_ref().filter(|&it| is_settled || *it != Claim::Accepted)
            {
                judge(&timed.spelled, Some(entry_name(0)), claim)?;
            }
        }
    }
    faults.into_iter().for_each(|fault| _ = record.add(Relation::Shared, fault));
    record.pass();
    Ok(())
}

/// Where Dawn differs from what we say of a text of our own, either may be wrong. naga has no part in it.
fn second_opinion(
    tools: &mut Toolbox,
    spelled: &Spelled,
    kernel: Option<String>,
    claim: &Claim,
) -> Result<Option<Fault>, String> {
    let (message, name) =
        match (verdict(tools, &job(&spelled.text, kernel, &spelled.overrides))?, claim) {
            (Claim::Refused(error), Claim::Accepted) => {
                (format!("we hold a text valid, and {error}"), error)
            }
            (Claim::Accepted, Claim::Refused(rule)) => {
                (format!("Tint accepts a text that breaks a rule: {rule}"), rule.clone())
            }
            (Claim::Accepted, Claim::Accepted) | (Claim::Refused(_), Claim::Refused(_)) => {
                return Ok(None);
            }
        };
    let fault = Fault { detail: Detail::Named(name), ..Fault::new(Kind::Invalid, message) };
    Ok(Some(about_own_text(fault, spelled, claim)))
}

/// The same for what the kernel of a case computes. An error is why it was not run.
fn wrong_result(
    tools: &mut Toolbox,
    spelled: &Spelled,
    kernel: Option<String>,
    (case, info): (&Case, &ModuleInfo),
) -> Result<Option<Fault>, String> {
    let Some(execute) = runner(&job(&spelled.text, kernel, &spelled.overrides), case, info) else {
        return Ok(None);
    };
    let expected = witness::expected_of(case, Promise::Tint)?;
    let results = witness::results(tools, &expected, &execute)?;
    let fault = witness::disagreement(&expected, &results, "Dawn");
    Ok(fault.map(|fault| about_own_text(fault, spelled, &Claim::Accepted)))
}

fn about_own_text(fault: Fault, Spelled { text, overrides }: &Spelled, claim: &Claim) -> Fault {
    let log = Some((WITNESS.to_owned(), claim_header(Some(claim), overrides) + text));
    Fault { cause: UNVOTED, log, ..fault }
}
