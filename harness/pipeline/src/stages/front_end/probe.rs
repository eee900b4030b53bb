//! Gives one text to the front ends of both sides.

use naga::Module;
use naga_case::Case;
use naga_parity_emitters::{Emitter, Overrides, Reading, Refusal};
use naga_parity_load::{Claim, claim_header};
use naga_parity_spell::without_names;
use naga_parity_support::validate;

use crate::blame::Cause;
use crate::reference::{self, Expected, NoReference};
use crate::stages::record::{CheckRecord, Fault};
use crate::{Detail, Kind, Settings};

/// The name of the log that holds the text, with a header that says what must become of it.
pub const WITNESS: &str = "front-end";

/// A fault, none, or a reason to skip.
pub type Judged = Result<Option<Fault>, String>;

pub struct Probe<'a> {
    pub text: &'a str,
    pub overrides: &'a Overrides,
    /// Without one, only a panic is wrong.
    pub claim: Option<&'a Claim>,
    /// Judges the module of a text that is rightly accepted.
    pub examine: Option<&'a dyn Fn(Module) -> Judged>,
}

impl Probe<'_> {
    pub fn put_to(&self, naga: &dyn Emitter) -> Judged {
        let fault = self.judge(naga.try_wgsl(self.text, self.overrides))?;
        let witness = || (WITNESS.to_owned(), claim_header(self.claim, self.overrides) + self.text);
        Ok(fault.map(|fault| Fault { log: Some(witness()), ..fault }))
    }

    pub fn judge(&self, reading: Result<Reading, Refusal>) -> Judged {
        let named = |kind, what: &str, subject: &str, name: &str| Fault {
            detail: Detail::Named(name.into()),
            ..Fault::new(kind, format!("{what}: {subject}"))
        };
        Ok(Some(match (reading, self.claim) {
            (Err(Refusal::Lacks(what)), _) => return Err(what),
            (Err(failure), Some(Claim::Refused(rule))) => {
                Fault { message: format!("{failure} ({rule})"), ..Fault::from(&failure) }
            }
            (Err(failure), _) => Fault::from(&failure),
            (Ok(Reading::Accepted(_)), Some(Claim::Refused(rule))) => {
                let name = rule.split_once(" (").map_or(&**rule, |(name, _)| name);
                named(Kind::AcceptedInvalid, "naga accepts a shader that breaks a rule", rule, name)
            }
            (Ok(Reading::Refused { error, is_placed: false }), Some(Claim::Refused(_))) => {
                let error = without_names(&error);
                named(Kind::Invalid, "naga's error has no span", &error, &error)
            }
            (Ok(Reading::Refused { error, .. }), Some(Claim::Accepted)) => {
                let error = without_names(&error);
                named(Kind::RefusedValid, "naga refuses a valid shader", &error, &error)
            }
            (Ok(Reading::Refused { .. }), _) => return Ok(None),
            (Ok(Reading::Accepted(module)), _) => {
                return match (self.examine, module) {
                    (Some(examine), Some(module)) => examine(*module),
                    (Some(_), None) => Err("naga 31 cannot hold the module that came back".into()),
                    (None, _) => Ok(None),
                };
            }
        }))
    }
}

/// Adds what `ask` finds of each side to `record`. An error is why the candidate was not judged.
pub fn compare_sides(
    settings: &Settings,
    record: &mut CheckRecord,
    ask: impl Fn(&dyn Emitter) -> Judged,
) -> Result<(), String> {
    if record.findings.iter().any(|it| it.kind == Kind::Timeout) {
        return Err("each further text would wait out the time limit".into());
    }
    let Settings { baseline, candidate, .. } = settings;
    let once = candidate == baseline || !(baseline.has_front_ends() || candidate.has_front_ends());
    let mut own = ask(&**candidate)?;
    let theirs = if once { Ok(own.clone()) } else { ask(&**baseline) };
    // To word a wrong refusal differently is no other fault. The fixes, though, may have cured one
    // and met the next.
    if let (Some(own), Ok(Some(theirs))) = (&mut own, &theirs)
        && !candidate.has_fixes()
        && own.kind == theirs.kind
        && matches!(own.kind, Kind::RefusedValid | Kind::Invalid)
    {
        own.clone_from(theirs);
    }
    record.compare(theirs.as_ref().ok().map(Option::as_slice), own.as_slice());
    record.pass();
    Ok(())
}

/// Holds `case`, whose module has come back from a text, to what was `expected` of the original.
pub fn compare_results(expected: &Expected, case: &Case, by: &str) -> Judged {
    // Another naga's validator may know better.
    let info =
        validate(&case.module).map_err(|_| "naga 31 finds the module that came back invalid")?;
    let failed = |what: &str| Ok(Some(Fault::new(Kind::Mismatch, format!("{by} {what}"))));
    match reference::interpret(case, &info, None) {
        Ok(after) => Ok(Fault::mismatch(expected.judge_round_trip(&after, by), Cause::Naga)),
        Err(NoReference::OutOfFuel) => failed("does not end"),
        Err(NoReference::Malformed(why)) => {
            failed(&format!("does not fit the inputs: {}", without_names(&why)))
        }
        Err(why @ NoReference::Unsupported(_)) => Err(why.skip_reason()),
    }
}
