//! The `[match]` table of a known finding.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use naga_parity_emitters::BackEnd;
use naga_parity_load::Subject;
use naga_parity_pipeline::{Blame, Check, Finding, Kind, Outcome, Relation, Target};
use regex::Regex;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::identity::{Identity, traits};

/// Texts that no finding has. A pattern that matches one says nothing of a bug.
const UNRELATED: [&str; 2] = ["qzj: 0", "Wvk (19) `y`"];

/// Every key that is given must hold.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rule {
    #[serde(deserialize_with = "one_or_more")]
    check: Vec<Check>,
    #[serde(deserialize_with = "one_or_more")]
    route: Vec<Check>,
    #[serde(deserialize_with = "one_or_more")]
    kind: Vec<Kind>,
    #[serde(deserialize_with = "one_or_more")]
    target: Vec<Target>,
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
    pub fn is_narrow(&self) -> bool {
        let telling = |pattern: &Regex| !UNRELATED.iter().any(|text| pattern.is_match(text));
        let all_telling = |any_of: &[Regex]| !any_of.is_empty() && any_of.iter().all(telling);
        let mut patterns = [&self.message, &self.source, &self.output].into_iter().flatten();
        patterns.all(|pattern| !pattern.as_str().is_empty())
            && (all_telling(&self.message)
                || all_telling(&self.source)
                || self.output.iter().any(telling)
                || self
                    .holds
                    .iter()
                    .any(|name| name.starts_with("shape:") || traits::rank(name) > 0)
                || self.is_exact())
    }

    pub fn is_of_baseline_alone(&self) -> bool {
        self.blame == [Blame::Baseline]
    }

    pub fn speaks_of_output(&self) -> bool {
        !self.output.is_empty()
    }

    /// Whether it names one bug outright.
    pub fn is_exact(&self) -> bool {
        !self.signature.is_empty()
    }

    /// The checks that can show it.
    pub fn checks(&self) -> BTreeSet<Check> {
        let of_back_ends = self.target.iter().all(|target| target.back_end().is_some());
        let any_route =
            self.check.contains(&Check::Reference) && self.route.is_empty() && of_back_ends;
        let named = |check: &Check| self.check.contains(check) || self.route.contains(check);
        let all = Check::ALL.iter().copied();
        all.filter(|check| self.check.is_empty() || named(check) || any_route && check.executes())
            .collect()
    }

    /// The back ends in which it can show.
    pub fn back_ends(&self) -> Vec<BackEnd> {
        let named: Option<Vec<_>> = self.target.iter().map(|target| target.back_end()).collect();
        named.filter(|named| !named.is_empty()).unwrap_or_else(|| BackEnd::ALL.to_vec())
    }

    /// Whether the check that gave `outcome` could have shown this finding.
    pub fn is_about(&self, outcome: &Outcome) -> bool {
        let checks = if self.route.is_empty() { &self.check } else { &self.route };
        let travelled =
            self.route.iter().any(|it| it.makes_a_trip()) && outcome.target != Target::Wgsl;
        allows(checks, |&check| check == outcome.check)
            && (travelled || allows(&self.target, |&target| target == outcome.target))
            && (outcome.tool.is_none() || self.allows_tool(outcome.tool.as_deref()))
    }

    pub fn allows_kind(&self, kind: Kind) -> bool {
        allows(&self.kind, |&own| own == kind)
    }

    fn allows_tool(&self, tool: Option<&str>) -> bool {
        allows(&self.tool, |pattern| tool.is_some_and(|tool| pattern.is_match(tool)))
    }

    /// `blame` says how a fault looks when both sides have it, so it cannot speak of one side's.
    fn allows_blame(&self, finding: &Finding) -> bool {
        let fits = |blame| allows(&self.blame, |&own| own == blame);
        match finding.relation() {
            Relation::Shared => {
                fits(finding.blame) || finding.blame == Blame::Both && fits(Blame::Baseline)
            }
            // No vote has cleared naga of it.
            _ if finding.kind == Kind::Mismatch => self.blame != [Blame::Toolchain],
            Relation::Regression | Relation::Different | Relation::Fix => true,
        }
    }

    /// Whether the keys hold that speak of the finding and the shader's text.
    pub fn fits_finding(&self, finding: &Finding, subject: &Subject) -> bool {
        let at = |check, route| {
            allows(&self.check, |&it| it == check) && allows(&self.route, |&it| Some(it) == route)
        };
        // A wrong result of one side is the finding of its route, and of both that of `reference`.
        let of_route = finding.kind == Kind::Mismatch && finding.check.executes();
        let source = subject.source.as_ref();
        (at(finding.check, finding.route) || of_route && at(Check::Reference, Some(finding.check)))
            && self.allows_kind(finding.kind)
            && allows(&self.target, |&target| target == finding.target)
            && self.allows_blame(finding)
            && allows(&self.message, |pattern| pattern.is_match(&finding.message))
            && self.allows_tool(finding.tool.as_deref())
            && allows(&self.source, |pattern| source.is_some_and(|it| pattern.is_match(&it.text)))
    }

    pub fn needs_reduced_case(&self, finding: &Finding, subject: &Subject) -> bool {
        !self.holds.is_empty()
            || !self.output.is_empty()
            || self.is_exact()
                && Identity::of(finding, subject).signature(subject, false).provisional
    }

    pub fn may_fit_once_reduced(&self, finding: &Finding, subject: &Subject) -> bool {
        self.fits_finding(finding, subject)
            && self.needs_reduced_case(finding, subject)
            && self.is_held_by(subject)
    }

    /// Whether the case has all that `holds` asks for.
    pub fn is_held_by(&self, subject: &Subject) -> bool {
        let held = (!self.holds.is_empty()).then(|| traits::held_by(&subject.case.module));
        held.is_none_or(|held| self.holds.iter().all(|name| held.contains(name.as_str())))
    }

    /// Whether `holds` and `output` hold. The finding must carry its outputs.
    pub fn fits_contents(&self, finding: &Finding, subject: &Subject) -> bool {
        let outputs = [&finding.evidence.baseline, &finding.evidence.candidate];
        // naga writes the name `m_1` as `m_1_`, and the reducer's plain names turn into such ones.
        static GUARDED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(\d)_\b").expect("the pattern is valid"));
        let fits = |pattern: &Regex, output: &str| {
            pattern.is_match(output) || pattern.is_match(&GUARDED.replace_all(output, "$1"))
        };
        let emitted = |pattern: &Regex| outputs.into_iter().flatten().any(|it| fits(pattern, it));
        self.is_held_by(subject) && self.output.iter().all(emitted)
    }

    pub fn fits_signature(&self, finding: &Finding, subject: &Subject) -> bool {
        if !self.is_exact() {
            return true;
        }
        // A signature names a side, and a fix has another than the finding that was accepted.
        let as_shared = Finding { blame: Blame::Both, ..finding.clone() };
        let forms = [finding]
            .into_iter()
            .chain((finding.relation() == Relation::Fix).then_some(&as_shared));
        forms
            .map(|form| Identity::of(form, subject).signature(subject, true))
            .any(|it| self.signature.contains(&it.name))
    }
}
