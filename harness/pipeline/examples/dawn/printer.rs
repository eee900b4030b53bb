//! Holds the texts of `spelling`, `folding` and `validity` to Dawn. No front end of naga's takes part.

use std::collections::{BTreeMap, BTreeSet};

use naga::valid::ModuleInfo;
use naga::{AddressSpace, ImageClass, Module, ShaderStage, StorageAccess, TypeInner};
use naga_case::Case;
use naga_parity_load::{Claim, Subject, claim_header, seeded_bytes};
use naga_parity_pipeline::reference::{Expected, interpret};
use naga_parity_pipeline::seed_of;
use naga_parity_spell::{Spelled, Style, entry_name, every_trial, folds, spell, trials};
use naga_parity_support::validate;
use naga_smith::{Config, Feature};
use serde_json::json;

use crate::{Dawn, Fallible, job};

/// naga's own extensions, which the generator has no switch for.
const BEYOND_WEBGPU: [&str; 6] =
    ["wgpu_", "view_index", "barycentric", "early_depth_test", "textureAtomic", "subgroupBallot()"];

struct Judges<'a> {
    /// It has every feature, and runs nothing.
    tint: Dawn,
    device: &'a mut Dawn,
    /// How often each kind of text had each outcome.
    counts: BTreeMap<(&'static str, &'static str), u64>,
    wrong: u64,
}

/// Gives the number of texts on which Dawn disagrees.
pub fn check(device: &mut Dawn, config: &Config, cases: u64, seed: u64) -> Fallible<u64> {
    let mut judges =
        Judges { tint: Dawn::start("null")?.0, device, counts: BTreeMap::new(), wrong: 0 };
    let mut config = config.clone();
    config.allowed.extend([
        Feature::Float16,
        Feature::HostileNames,
        Feature::VertexStage,
        Feature::FragmentStage,
    ]);
    let mut all_trials = BTreeSet::from_iter(every_trial(seed as u32));
    for index in 0..cases {
        let subject =
            Subject::from(naga_smith::Case::generate(&seeded_bytes(seed, index), &config));
        let (case, seed, info) =
            (&subject.case, seed_of(&subject), validate(&subject.case.module)?);
        if is_native(&case.module, &info) {
            *judges.counts.entry(("spelled cases", "beyond WebGPU")).or_default() += 1;
            continue;
        }
        let style = Style::new(seed);
        if let Ok(spelled) = spell(case, &info, style.tripping().map_or(style, |it| style.with(it)))
        {
            let expected = interpret(case, &info, None).ok().filter(Expected::safe_to_dispatch);
            judges.judge(
                "spelled cases",
                &spelled,
                &Claim::Accepted,
                expected.as_ref().map(|it| (case, it)),
            )?;
        }
        for fold in folds(&case.module, &info, seed).into_iter().take(2) {
            let expected = interpret(&fold.reference, &validate(&fold.reference.module)?, None)?;
            for timed in fold.times().filter(|timed| timed.is_folded) {
                let is_demanded =
                    |claim: &&Claim| expected.words().1 == 0 || **claim != Claim::Accepted;
                if let Some(claim) = timed.claim.as_ref().filter(is_demanded) {
                    judges.judge(
                        "folded operations",
                        &timed.spelled,
                        claim,
                        Some((&fold.reference, &expected)),
                    )?;
                }
            }
        }
        all_trials.extend(trials(seed));
    }
    for trial in all_trials {
        let spelled = Spelled { text: trial.text, overrides: BTreeMap::new() };
        judges.judge("trials of rules", &spelled, &trial.claim, None)?;
    }
    judges
        .counts
        .iter()
        .for_each(|((what, outcome), count)| println!("{count:8} {what}: {outcome}"));
    judges.tint.node.wait()?;
    Ok(judges.wrong)
}

/// Whether it has an atomic texture, or a vertex stage that may write.
fn is_native(module: &Module, info: &ModuleInfo) -> bool {
    let entries = module.entry_points.iter().enumerate();
    let vertex_stages = entries.filter(|(_, entry)| entry.stage == ShaderStage::Vertex);
    module.global_variables.iter().any(|(handle, global)| {
        let access = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Storage { access }, _) => access - StorageAccess::ATOMIC,
            (_, &TypeInner::Image { class: ImageClass::Storage { access, .. }, .. }) => access,
            _ => return false,
        };
        let is_used = |(index, _)| !info.get_entry_point(index)[handle].is_empty();
        access.contains(StorageAccess::ATOMIC)
            || access.contains(StorageAccess::STORE) && vertex_stages.clone().any(is_used)
    })
}

impl Judges<'_> {
    fn judge(
        &mut self,
        what: &'static str,
        spelled: &Spelled,
        claim: &Claim,
        run: Option<(&Case, &Expected)>,
    ) -> Fallible<()> {
        let (outcome, complaint) = self.outcome(spelled, claim, run)?;
        *self.counts.entry((what, outcome)).or_default() += 1;
        if let Some(complaint) = complaint {
            self.wrong += 1;
            let path = format!("reports/dawn/text-{}.wgsl", self.wrong);
            std::fs::create_dir_all("reports/dawn")?;
            std::fs::write(&path, claim_header(Some(claim), &spelled.overrides) + &spelled.text)?;
            println!("{path}: {complaint}");
        }
        Ok(())
    }

    fn outcome(
        &mut self,
        Spelled { text, overrides }: &Spelled,
        claim: &Claim,
        run: Option<(&Case, &Expected)>,
    ) -> Fallible<(&'static str, Option<String>)> {
        if BEYOND_WEBGPU.iter().any(|word| text.contains(word)) {
            return Ok(("beyond WebGPU", None));
        }
        let subject = run.map(|(case, _)| Subject::from(case.clone()));
        let has_kernel = text.contains("@compute") && text.contains("fn main(");
        let entry = subject
            .as_ref()
            .and_then(Subject::dispatched)
            .map(entry_name)
            .or(has_kernel.then(|| "main".into()));
        let code = if run.is_some() { job::with_subgroups(text) } else { text.clone() };
        let asked =
            json!({ "code": code, "entryPoint": entry, "constants": overrides, "inputs": [] });
        match (self.tint.run(&asked)?, claim) {
            (Err(_), Claim::Refused(_)) => return Ok(("refused, as they must be", None)),
            (Ok(_), Claim::Refused(_))
                if entry.is_none() && text.contains("override o") && text.contains("fn main(") =>
            {
                return Ok(("wrong only in a pipeline, which was not made", None));
            }
            (Ok(_), Claim::Refused(rule)) => {
                return Ok(("WRONGLY ACCEPTED", Some(format!("Dawn accepts: {rule}"))));
            }
            (Err(error), Claim::Accepted) if error.contains("infringes limits") => {
                return Ok(("accepted, but past a limit of the device", None));
            }
            (Err(error), Claim::Accepted) => return Ok(("WRONGLY REFUSED", Some(error))),
            (Ok(_), Claim::Accepted) => {}
        }
        let job = subject.as_ref().map(|it| job::job(it, &validate(&it.case.module)?, text));
        let (Some(Ok(mut job)), Some((case, expected))) = (job, run) else {
            return Ok(("accepted", None));
        };
        (job["entryPoint"], job["constants"]) = (entry.into(), json!(overrides));
        // Constants leave the buffer of their reference unused.
        if case.module.global_variables.iter().any(|(_, it)| it.name.as_deref() == Some("operands"))
        {
            job["inputs"].as_array_mut().map(|inputs| inputs.remove(0));
        }
        let Ok(outputs) = self.device.run(&job)? else { return Ok(("accepted", None)) };
        Ok(match expected.describe(expected.wrong_values(&[], &outputs).values(), "Dawn").first() {
            Some(difference) => ("ANOTHER RESULT", Some(difference.to_string())),
            None => ("accepted, with the interpreter's result", None),
        })
    }
}
