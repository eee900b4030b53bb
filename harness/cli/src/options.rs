//! The options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use naga_parity_campaign::{Run, RunOptions};
use naga_parity_emitters::Spec;
use naga_parity_pipeline::{Check, Pipeline, Settings, ToolId};

use crate::output::Format;

/// What is compared, and where it runs.
#[derive(clap::Args)]
#[command(next_help_heading = "Emitters and tools")]
pub struct PipelineArgs {
    /// The emitter that is judged: legacy, single-pass, fixed, naga@VERSION, a wgpu checkout, URL#REVISION, or command:PROGRAM [default: single-pass]
    #[arg(long, value_name = "SPEC")]
    pub candidate: Option<Spec>,
    /// The emitter that is trusted [default: legacy; for a checkout, the commit that it forked from]
    #[arg(long, value_name = "SPEC")]
    pub baseline: Option<Spec>,
    /// Make any change of text a finding, as it always is between legacy and single-pass
    #[arg(long)]
    fail_on_diff: bool,
    /// Part of an adapter's name. With several, each case runs on all [default: the best one]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    adapter: Vec<String>,
    /// The most that a compiler, a device or a command may take for one case
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = positive_time)]
    time_limit: Duration,
}

impl PipelineArgs {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = default_settings()?;
        settings.time_limit = self.time_limit;
        settings.compare(
            self.baseline.as_ref(),
            self.candidate.as_ref().unwrap_or(&Spec::SinglePass),
        )?;
        settings.fail_on_diff |= self.fail_on_diff;
        settings.adapters.clone_from(&self.adapter);
        Ok(settings)
    }

    /// A pipeline that runs only `checks`, or all if there are none.
    pub fn with_checks(&self, checks: &[Check]) -> anyhow::Result<Pipeline> {
        let mut settings = self.settings()?;
        settings.checks.retain(|check| checks.is_empty() || checks.contains(check));
        Ok(Pipeline::new(settings))
    }
}

pub fn default_settings() -> anyhow::Result<Settings> {
    Ok(Settings::new(
        std::env::current_exe().context("cannot find this program, to start its workers")?,
    ))
}

/// How many jobs to use unless the user says otherwise.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// The options of `check` and `fuzz`.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Run only these checks
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = check_name())]
    checks: Vec<Check>,
    /// Fail if one of these checks cannot run here, or judges nothing
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = check_name(), hide_possible_values = true)]
    require: Vec<Check>,
    /// Where reports go
    #[arg(long, value_name = "DIR", default_value = "reports")]
    reports: PathBuf,
    /// Known findings fail the run too, and the generator no longer avoids them
    #[arg(long)]
    include_known: bool,
    /// Name each known finding that was hit
    #[arg(long)]
    list_known: bool,
    /// Fail if some change of output was never executed with the right result
    #[arg(long)]
    fail_on_unverified: bool,
    /// The most time spent on reducing each new finding; 0s for none
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = time)]
    pub reduce_time: Duration,
    /// How many cases are judged at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the summary on standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub pipeline: PipelineArgs,
}

impl RunArgs {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(cores, NonZeroUsize::get)
    }

    /// Starts a run, once it is clear that every tool and adapter that was asked for is there.
    pub fn start(&self, seed: Option<u64>) -> anyhow::Result<Arc<Run>> {
        let mut settings = self.pipeline.settings()?;
        if !self.checks.is_empty() {
            settings.checks = self.checks.iter().chain(&self.require).copied().collect();
        }
        if self.reports.exists() && !self.reports.is_dir() {
            bail!("{} is not a folder: name another with --reports", self.reports.display());
        }
        require(&mut Pipeline::new(settings.clone()), &self.require)?;
        settings.required.extend(&self.require);
        let Self { ref reports, include_known, list_known, fail_on_unverified, .. } = *self;
        let reports = reports.clone();
        Ok(Run::start(RunOptions {
            settings,
            reports,
            include_known,
            list_known,
            fail_on_unverified,
            seed,
        })?)
    }
}

/// Fails if a required check cannot run, or if an adapter that was named is on no route.
pub fn require(pipeline: &mut Pipeline, required: &[Check]) -> anyhow::Result<()> {
    let Settings { checks, adapters, .. } = pipeline.settings().clone();
    for (check, needed) in
        required.iter().flat_map(|check| check.needs().into_iter().map(move |it| (check, it)))
    {
        let ids = ToolId::each(needed, &adapters);
        let reasons: Vec<_> = ids.iter().filter_map(|id| pipeline.open(id).err()).collect();
        if let Some(reason) = reasons.first().filter(|_| reasons.len() == ids.len()) {
            bail!("{check} is required, but cannot run: {reason}");
        }
    }
    for adapter in &adapters {
        let on_devices = checks.iter().filter(|check| check.tool().is_some());
        let ids = on_devices.flat_map(|&check| ToolId::each(check, std::slice::from_ref(adapter)));
        let ids: Vec<_> = ids.filter(|id| id.adapter.is_some()).collect();
        if !ids.is_empty() && ids.iter().all(|id| pipeline.worker(id).tool().is_err()) {
            bail!(
                "no selected check has an adapter named like `{adapter}`: `naga-parity doctor` lists them"
            );
        }
    }
    Ok(())
}

pub fn check_name() -> impl TypedValueParser<Value = Check> {
    PossibleValuesParser::new(Check::ALL.iter().map(|check| check.name()))
        .try_map(|name| name.parse())
}

/// `90s`, `10m`, `1h 30m`, or a number of seconds.
pub fn time(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))
}

fn positive_time(text: &str) -> Result<Duration, String> {
    Some(time(text).map_err(|error| error.to_string())?)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "it must be more than 0".into())
}
