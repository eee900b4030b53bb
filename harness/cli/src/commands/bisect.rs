//! `naga-parity bisect`: the release or the commit where a finding came or went.

use std::path::PathBuf;

use anyhow::{Context, bail};
use naga_parity_emitters::{RELEASES, Spec, commits_between, fixes};
use naga_parity_load::{FrontEnd, Subject};
use naga_parity_pipeline::{Check, Depth, Finding, Pipeline, Settings, Target};
use naga_parity_triage::{Identity, Store, printable};

use crate::{Exit, options};

/// Name the release of naga, the commit in a checkout, or the patch, where a finding came or went
#[derive(clap::Args)]
#[command(after_help = "Each naga that it tries is built once, and kept.

Examples:
  naga-parity bisect divide.wgsl --checks exec-vulkan,reference
  naga-parity bisect shader.wgsl --patches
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
    /// Search the series of fixes, for the patch that cures the finding
    #[arg(long, conflicts_with_all = ["checkout", "releases"])]
    patches: bool,
    /// The oldest commit to try
    #[arg(long, value_name = "REV", requires = "checkout")]
    from: Option<String>,
    /// The newest commit to try
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    to: String,
    /// For a file: look for a finding of these checks [default: all but diff, roundtrip, spelling and folding]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = options::check_name())]
    checks: Vec<Check>,
    /// The folder of reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    reports: PathBuf,
}

/// What one version finds.
type Found = Vec<(Identity, String)>;

fn has(found: &Found, bug: &Identity) -> bool {
    found.iter().any(|(own, _)| own.is_like_in_another_naga(bug))
}

struct Search {
    subject: Subject,
    settings: Settings,
    /// A version that skips all of these says nothing.
    gates: Vec<Check>,
    /// The oldest first, each with what it is called.
    versions: Vec<(Spec, String)>,
}

impl Search {
    /// What one version shows with itself on both sides, or `None` if its checks were skipped.
    fn observe(&self, index: usize) -> anyhow::Result<Option<Found>> {
        let (spec, name) = &self.versions[index];
        let mut settings = self.settings.clone();
        settings.compare(Some(spec), spec)?;
        let verdict = Pipeline::new(settings).judge(&self.subject, Depth::Full)?;
        let skipped = verdict.why_skipped(|outcome| self.gates.contains(&outcome.check));
        let titled = |it: &Finding| {
            (Identity::of(it, &self.subject), format!("{} in {}", it.kind, it.target))
        };
        let found: Found = verdict.findings.iter().map(titled).collect();
        let said = match &skipped {
            Some(reason) if found.is_empty() => format!("cannot tell ({reason})"),
            None if found.is_empty() => "no finding".into(),
            _ => Vec::from_iter(found.iter().map(|(_, title)| &**title)).join(", "),
        };
        eprintln!("{}", printable(&format!("{name}: {said}")));
        Ok((skipped.is_none() || !found.is_empty()).then_some(found))
    }

    /// The first of `indices` that says anything, and what it shows.
    fn first_of(
        &self,
        indices: impl Iterator<Item = usize>,
    ) -> anyhow::Result<Option<(usize, Found)>> {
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

    let is_wanted =
        |bug: &Identity| wanted.as_ref().is_none_or(|it| it.is_like_in_another_naga(bug));
    let changed =
        |(bug, _): &&(Identity, _)| is_wanted(bug) && has(&at_old, bug) != has(&at_new, bug);
    let Some((bug, title)) = at_old.iter().chain(&at_new).find(changed) else {
        let present = at_new.iter().any(|(bug, _)| is_wanted(bug));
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
    let went = has(&at_old, bug);
    loop {
        let middle = (old + new).div_ceil(2);
        match search.first_of((middle..new).chain((old + 1..middle).rev()))? {
            Some((index, seen)) if has(&seen, bug) == went => old = index,
            Some((index, _)) => new = index,
            None => break,
        }
    }
    println!(
        "the finding ({title}) {} after {}, by {}",
        if went { "went" } else { "came" },
        name(old),
        name(new)
    );
    Ok(Exit::Clean)
}

fn prepare(args: Args) -> anyhow::Result<(Search, Option<Identity>)> {
    let versions = match (&args.checkout, &args.from) {
        (Some(checkout), Some(from)) => commits_between(checkout, from, &args.to)?,
        _ if args.patches => {
            let patched = fixes()
                .map(|(number, name, _)| (Spec::Patched(number), format!("patch {number}-{name}")));
            let mut versions: Vec<_> =
                [(Spec::Legacy, "naga 31".into())].into_iter().chain(patched).collect();
            // The whole series is linked in, and needs no build.
            versions.last_mut().expect("there is a release").0 = Spec::Fixed;
            versions
        }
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
        let unasked = [Check::Diff, Check::Roundtrip, Check::Spelling, Check::Folding];
        settings.checks.retain(|check| {
            if args.checks.is_empty() {
                !unasked.contains(check)
            } else {
                args.checks.contains(check)
            }
        });
        settings.checks.insert(Check::Emit);
        let gates = if args.checks.is_empty() { vec![Check::Emit] } else { args.checks };
        let subject = Pipeline::new(settings.clone())
            .load(&args.subject)
            .with_context(|| args.subject.display().to_string())?;
        return Ok((Search { subject, settings, gates, versions }, None));
    }
    let report = Store::new(args.reports).find(&args.subject)?;
    let finding = report.finding();
    anyhow::ensure!(
        finding.target.back_end().is_some() || finding.target == Target::FrontEnd(FrontEnd::Spv),
        "only a finding in a back end or in spv-in can be bisected, and this one is in {}",
        finding.target
    );
    // With one naga on both sides, a wrong result shows only against the reference.
    settings.checks =
        [Check::Emit, Check::Reference, finding.check].into_iter().chain(finding.route).collect();
    settings.back_ends.retain(|&own| finding.target.back_end().is_none_or(|it| it == own));
    let gates = vec![finding.route.unwrap_or(finding.check)];
    let search = Search { subject: report.subject()?, settings, gates, versions };
    let wanted = Identity::of(&finding, &search.subject);
    Ok((search, Some(wanted)))
}
