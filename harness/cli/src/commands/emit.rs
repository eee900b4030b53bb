//! `naga-parity emit`: what one emitter writes for a file.

use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};
use naga_parity_emitters::{BackEnd, EmitRequest, Scope, Spec, Unit};
use naga_parity_pipeline::{Check, Pipeline, ToolId};
use naga_parity_protocol::{Answer, Code, Program, Request};
use naga_parity_support::validate;

use crate::{Exit, options, output};

const DXIL: &str = "dxil";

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
    /// The language to write. DXC makes DXIL of the HLSL of one entry point
    #[arg(long, value_parser = ["spv", "hlsl", "msl", "glsl", DXIL])]
    target: String,
    /// Write only this entry point, as wgpu would
    #[arg(long, value_name = "NAME")]
    entry_point: Option<String>,
    /// Write to a file. SPIR-V and DXIL are then binary, unless the name ends in .spvasm or .ll
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let name = args.file.display().to_string();
    let mut settings = options::default_settings()?;
    settings.compare(Some(&args.emitter), &args.emitter)?;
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
    if args.target == "glsl" && scope == Scope::Whole && case.module.entry_points.len() != 1 {
        bail!("GLSL holds one entry point: name it with --entry-point");
    }
    let cannot = || format!("{name}: {} cannot write it as {}", args.emitter, args.target);
    let unit = Unit::new(case, &info, scope).with_context(cannot)?;
    let (units, back_ends) = (&[unit], &[args.target.parse().unwrap_or(BackEnd::Hlsl)]);
    let request = EmitRequest {
        case,
        wgsl: subject.wgsl(),
        spirv: spirv.as_deref(),
        glsl: subject.glsl(),
        units,
        back_ends,
    };
    let emission = pipeline.settings().candidate.emit(&request).swap_remove(0);
    let mut written = emission.with_context(cannot)?;
    if let Some(Err(error)) = written.reflection.entry_points.iter().find(|entry| entry.is_err()) {
        bail!("{name}: {} left out an entry point: {error}", args.emitter);
    }
    if args.target == DXIL || matches!(written.code, Code::Dxil { .. }) {
        written.code = lower(&mut pipeline, written.program(&units[0])).with_context(cannot)?;
    }
    let is_text = |path| ["spvasm", "ll"].iter().any(|text| output::has_extension(path, text));
    let binary = args.output.as_deref().is_some_and(|path| !is_text(path));
    let bytes = match &written.code {
        Code::Spirv(words) if binary => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        Code::Dxil { container, .. } if binary => container.clone(),
        _ => naga_parity_diff::to_text(written.output()).into_bytes(),
    };
    output::write(args.output.as_deref(), &bytes)?;
    Ok(Exit::Clean)
}

fn lower(pipeline: &mut Pipeline, program: Program) -> anyhow::Result<Code> {
    if program.entry_points.len() != 1 {
        bail!("DXIL holds one entry point: name it with --entry-point");
    }
    match pipeline.worker(&ToolId::best(Check::Dxc)).call(&Request::Lower(program))? {
        Answer::Code(code) => Ok(code),
        _ => bail!("DXC's worker did not answer with code"),
    }
}
