//! The `[match]` table of a known finding.

use std::fmt::Display;
use std::str::FromStr;

use naga_parity_pipeline::{Blame, Check, Finding, Kind, Outcome, Subject, Target};
use regex::Regex;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::Signature;
use crate::signature::{Family, traits};

/// Every key that is given must hold.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rule {
    #[serde(deserialize_with = "one_or_more")]
    pub(super) check: Vec<Check>,
    #[serde(deserialize_with = "one_or_more")]
    pub(super) route: Vec<Check>,
    #[serde(deserialize_with = "one_or_more")]
    kind: Vec<Kind>,
    #[serde(deserialize_with = "one_or_more")]
    pub(super) target: Vec<Target>,
    #[serde(deserialize_with = "one_or_more")]
    blame: Vec<Blame>,
    #[serde(deserialize_with = "one_or_more")]
    message: Vec<Regex>,
    #[serde(deserialize_with = "one_or_more")]
    tool: Vec<Regex>,
    #[serde(deserialize_with = "one_or_more")]
    signature: Vec<String>,
    #[serde(deserialize_with = "one_or_more")]
    holds: Vec<String>,
    #[serde(deserialize_with = "one_or_more")]
    output: Vec<Regex>,
    #[serde(deserialize_with = "one_or_more")]
    source: Vec<Regex>,
}

fn one_or_more<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum Strings {
        One(String),
        More(Vec<String>),
    }
    let strings = match Strings::deserialize(deserializer)? {
        Strings::One(string) => vec![string],
        Strings::More(strings) => strings,
    };
    strings.iter().map(|string| string.parse().map_err(D::Error::custom)).collect()
}

fn allows<T>(alternatives: &[T], fits: impl Fn(&T) -> bool) -> bool {
    alternatives.is_empty() || alternatives.iter().any(fits)
}

impl Rule {
    /// Whether it says more than where a finding is, and so cannot hide every bug there.
    pub(super) fn is_narrow(&self) -> bool {
        [&self.message, &self.output, &self.source].iter().any(|patterns| !patterns.is_empty())
            || !self.holds.is_empty()
            || !self.signature.is_empty()
    }

    /// Whether it names one bug outright.
    pub(super) fn is_exact(&self) -> bool {
        !self.signature.is_empty()
    }

    /// Whether a case with these features has all that `holds` asks for.
    pub(super) fn could_hold(&self, held: &traits::Traits) -> bool {
        self.holds.iter().all(|name| held.contains(name.as_str()))
    }

    /// Whether the check that gave `outcome` could have shown this finding.
    pub(super) fn is_about(&self, outcome: &Outcome) -> bool {
        let checks = if self.route.is_empty() { &self.check } else { &self.route };
        allows(checks, |&check| check == outcome.check)
            && allows(&self.target, |&target| target == outcome.target)
            && (outcome.tool.is_none() || self.allows_tool(outcome.tool.as_deref()))
    }

    fn allows_tool(&self, tool: Option<&str>) -> bool {
        allows(&self.tool, |pattern| tool.is_some_and(|tool| pattern.is_match(tool)))
    }

    /// Whether the keys hold that need no reduced case. `None` if some do not; otherwise whether
    /// there are others.
    pub(super) fn screen(&self, finding: &Finding, subject: &Subject) -> Option<Screened> {
        let source = subject.source.as_ref();
        let fits = allows(&self.check, |&check| check == finding.check)
            && allows(&self.route, |&route| Some(route) == finding.route)
            && allows(&self.kind, |&kind| kind == finding.kind)
            && allows(&self.target, |&target| target == finding.target)
            && allows(&self.blame, |&blame| blame == finding.blame)
            && allows(&self.message, |pattern| pattern.is_match(&finding.message))
            && self.allows_tool(finding.tool.as_deref())
            && allows(&self.source, |pattern| source.is_some_and(|s| pattern.is_match(&s.text)));
        if !fits {
            return None;
        }
        let by_traits = !self.signature.is_empty() && Family::of(finding, subject).vague;
        if by_traits || !self.holds.is_empty() || !self.output.is_empty() {
            return Some(Screened::NeedsReducedCase);
        }
        self.fits_signature(finding, subject).then_some(Screened::Matches)
    }

    /// Whether the keys hold that speak of the reduced case.
    pub(super) fn fits_reduced(&self, finding: &Finding, subject: &Subject) -> bool {
        self.fits_contents(finding, subject) && self.fits_signature(finding, subject)
    }

    pub(super) fn fits_contents(&self, finding: &Finding, subject: &Subject) -> bool {
        let outputs = [&finding.evidence.baseline, &finding.evidence.candidate];
        let emitted = |pattern: &Regex| outputs.into_iter().flatten().any(|o| pattern.is_match(o));
        self.could_hold(&traits::held_by(&subject.case.module)) && self.output.iter().all(emitted)
    }

    fn fits_signature(&self, finding: &Finding, subject: &Subject) -> bool {
        allows(&self.signature, |name| *name == Signature::of(finding, subject, true).name)
    }
}

/// How far a finding got through a [`Rule`] without its case being reduced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Screened {
    Matches,
    NeedsReducedCase,
}
