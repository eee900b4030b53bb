//! `naga-parity bisect`: the release or the commit where a finding came or went.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, bail};
use naga_parity_emitters::{RELEASES, Spec, commits_between, configure};
use naga_parity_pipeline::{
    Check, Depth, Finding, Kind, Pipeline, Settings, Status, Subject, Target,
};
use naga_parity_triage::{Store, printable};

use crate::{Exit, options};

/// Name the release of naga, or the commit in a checkout, where a finding came or went
#[derive(clap::Args)]
#[command(after_help = "Each naga that it tries is built once, and kept.

Examples:
  naga-parity bisect divide.wgsl --checks exec-vulkan,reference
  naga-parity bisect reports/SIGNATURE --checkout ../wgpu --from v30.0.0")]
pub struct Args {
    /// A report's folder, a signature in --reports, a shader, or a stored case
    #[arg(value_name = "REPORT|FILE")]
    subject: PathBuf,
    /// The releases to search, the oldest first
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_values = RELEASES, conflicts_with = "checkout")]
    releases: Vec<String>,
    /// Search the commits of this wgpu checkout. It is left as it is
    #[arg(long, value_name = "DIR", requires = "from")]
    checkout: Option<PathBuf>,
    /// The oldest commit to try
    #[arg(long, value_name = "REV", requires = "checkout")]
    from: Option<String>,
    /// The newest commit to try
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    to: String,
    /// For a file: look for a finding of these checks [default: all but diff and roundtrip]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = options::check_name())]
    checks: Vec<Check>,
    /// The folder of reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    reports: PathBuf,
}

/// A finding without what moves between versions: ids, values, and the lines that signatures go by.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Symptom(Kind, Target, String);

impl Symptom {
    fn of(finding: &Finding) -> Self {
        let text = match finding.kind {
            Kind::Mismatch => "",
            Kind::Panic => finding.message.split_once(": ").map_or("", |(_, message)| message),
            _ => &finding.message,
        };
        Self(finding.kind, finding.target, text.replace(|c: char| c.is_ascii_digit(), ""))
    }
}

struct Search {
    subject: Subject,
    settings: Settings,
    /// The check that a version must not skip, if it is to say anything.
    gate: Check,
    /// The oldest first, each with what it is called.
    versions: Vec<(Spec, String)>,
}

impl Search {
    /// What one version shows with itself on both sides, or `None` if it cannot write the case.
    fn observe(&self, index: usize) -> anyhow::Result<Option<BTreeSet<Symptom>>> {
        let (spec, name) = &self.versions[index];
        let mut settings = self.settings.clone();
        configure(&mut settings, Some(spec), spec)?;
        let verdict = Pipeline::new(settings).judge(&self.subject, Depth::Full)?;
        let mut of_gate = verdict.outcomes.iter().filter(|outcome| outcome.check == self.gate);
        let wrote = of_gate.any(|outcome| !matches!(outcome.status, Status::Skipped(_)));
        let said: Vec<_> = verdict
            .findings
            .iter()
            .map(|finding| format!("{} in {}", finding.kind, finding.target))
            .collect();
        let said = match (wrote, said.is_empty()) {
            (false, _) => "cannot write the case".into(),
            (true, true) => "no finding".into(),
            (true, false) => said.join(", "),
        };
        eprintln!("{}: {said}", printable(name));
        Ok(wrote.then(|| verdict.findings.iter().map(Symptom::of).collect()))
    }

    /// The first of `indices` that can write the case, and what it shows.
    fn first_of(
        &self,
        indices: impl Iterator<Item = usize>,
    ) -> anyhow::Result<Option<(usize, BTreeSet<Symptom>)>> {
        let mut seen = indices
            .filter_map(|index| self.observe(index).map(|seen| Some((index, seen?))).transpose());
        seen.next().transpose()
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (search, wanted) = prepare(args)?;
    let count = search.versions.len();
    let (mut old, at_old) = search.first_of(0..count)?.context("no version can write the case")?;
    let (mut new, at_new) =
        search.first_of((old + 1..count).rev())?.context("only one version can write the case")?;
    let name = |index: usize| printable(&search.versions[index].1);

    let mut changed = at_old.symmetric_difference(&at_new);
    let Some(symptom) =
        changed.find(|&symptom| wanted.as_ref().is_none_or(|wanted| wanted == symptom))
    else {
        let present = wanted.map_or(!at_new.is_empty(), |wanted| at_new.contains(&wanted));
        if !present {
            bail!(
                "neither {} nor {} has the finding: if a version between them does, start there",
                name(old),
                name(new)
            );
        }
        println!("the finding is in both {} and {}", name(old), name(new));
        return Ok(Exit::Findings);
    };
    let went = at_old.contains(symptom);
    loop {
        let middle = (old + new).div_ceil(2);
        match search.first_of((middle..new).chain((old + 1..middle).rev()))? {
            Some((index, seen)) if seen.contains(symptom) == went => old = index,
            Some((index, _)) => new = index,
            None => break,
        }
    }
    let Symptom(kind, target, _) = symptom;
    println!(
        "the finding ({kind} in {target}) {} after {}, by {}",
        if went { "went" } else { "came" },
        name(old),
        name(new)
    );
    Ok(Exit::Clean)
}

fn prepare(args: Args) -> anyhow::Result<(Search, Option<Symptom>)> {
    let versions = match (&args.checkout, &args.from) {
        (Some(checkout), Some(from)) => commits_between(checkout, from, &args.to)?,
        _ => {
            let names = args.releases.iter().map(|release| format!("naga@{release}"));
            names
                .map(|name| Ok((name.parse()?, name)))
                .collect::<Result<_, String>>()
                .map_err(anyhow::Error::msg)?
        }
    };
    let mut settings = options::default_settings()?;
    if args.subject.is_file() {
        let unasked = [Check::Diff, Check::Roundtrip];
        settings.checks.retain(|check| {
            if args.checks.is_empty() {
                !unasked.contains(check)
            } else {
                args.checks.contains(check)
            }
        });
        settings.checks.insert(Check::Emit);
        let gate = if args.checks == [Check::Roundtrip] { Check::Roundtrip } else { Check::Emit };
        let subject = Pipeline::new(settings.clone())
            .load(&args.subject)
            .with_context(|| args.subject.display().to_string())?;
        return Ok((Search { subject, settings, gate, versions }, None));
    }
    let report = Store::new(args.reports).find(&args.subject)?;
    let finding = report.finding();
    anyhow::ensure!(
        Target::EMITTED.contains(&finding.target) || finding.target == Target::SpvIn,
        "only a finding in a back end or in spv-in can be bisected, and this one is in {}",
        finding.target
    );
    // With one naga on both sides, a wrong result shows only against the reference.
    settings.checks =
        [Check::Emit, Check::Reference, finding.check].into_iter().chain(finding.route).collect();
    settings.targets.retain(|&target| target == finding.target || finding.target == Target::SpvIn);
    let gate = if finding.check == Check::Roundtrip { Check::Roundtrip } else { Check::Emit };
    let search = Search { subject: report.subject()?, settings, gate, versions };
    Ok((search, Some(Symptom::of(&finding))))
}
