//! `naga-parity emit`: what one emitter writes for a file.

use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use naga_parity_emitters::{Spec, configure};
use naga_parity_pipeline::emit::{Job, Scope, Unit};
use naga_parity_pipeline::{Pipeline, Target, validate};
use naga_parity_protocol::Code;

use crate::{Exit, options, output};

/// Print what one emitter writes for a shader or a stored case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  naga-parity emit blur.wgsl --emitter legacy --target hlsl
  naga-parity emit blur.wgsl --target spv -o blur.spv")]
pub struct Args {
    /// The shader or stored case
    file: PathBuf,
    /// The emitter
    #[arg(long, value_name = "SPEC", default_value = "single-pass")]
    emitter: Spec,
    /// The language to write
    #[arg(long, value_parser = PossibleValuesParser::new(Target::EMITTED.map(Target::name)).try_map(|name| name.parse::<Target>()))]
    target: Target,
    /// Write only this entry point, as wgpu would
    #[arg(long, value_name = "NAME")]
    entry_point: Option<String>,
    /// Write to a file. SPIR-V is then binary, unless the name ends in .spvasm
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let name = args.file.display().to_string();
    let mut settings = options::default_settings()?;
    configure(&mut settings, Some(&args.emitter), &args.emitter)?;
    let mut pipeline = Pipeline::new(settings);
    let loaded = pipeline.load(&args.file).context(name.clone())?;
    let subject = pipeline.adapt(&loaded);
    let spirv = pipeline.spirv_of(&subject);
    let case = &subject.case;
    let info = validate(&case.module).map_err(|error| anyhow!("{name}: {error}"))?;
    let scope = match &args.entry_point {
        None => Scope::Whole,
        Some(wanted) => {
            let index = case.module.entry_points.iter().position(|entry| entry.name == *wanted);
            Scope::EntryPoint(
                index.with_context(|| format!("{name} has no entry point `{wanted}`"))?,
            )
        }
    };
    let written = Unit::new(case, &info, scope)
        .and_then(|unit| {
            let (wgsl, spirv) = (subject.wgsl(), spirv.as_deref());
            let job = Job { case, wgsl, spirv, units: &[unit], targets: &[args.target] };
            pipeline.settings().candidate.emitter().emit(&job).swap_remove(0)
        })
        .with_context(|| format!("{name}: {} cannot write it as {}", args.emitter, args.target))?;
    if let Some(Err(error)) = written.reflection.entry_points.iter().find(|entry| entry.is_err()) {
        bail!("{name}: {} left out an entry point: {error}", args.emitter);
    }
    let binary = args.output.as_deref().is_some_and(|path| !output::has_extension(path, "spvasm"));
    let bytes = match &written.code {
        Code::Spirv(words) if binary => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        _ => naga_parity_diff::to_text(written.output()).into_bytes(),
    };
    output::write(args.output.as_deref(), &bytes)?;
    Ok(Exit::Clean)
}
