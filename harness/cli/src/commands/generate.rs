//! `naga-parity gen`: one generated case.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use naga_parity_campaign::Generator;
use naga_parity_load::{Language, Source, seeded_bytes, stored, wgsl_view};
use naga_parity_pipeline::Pipeline;

use crate::{Exit, options, output};

/// Far more than it takes to find a case that WGSL can say.
const MOST_TRIED: u64 = 1000;

/// Print one generated case as WGSL, or store it exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:
  naga-parity gen --seed 7
  naga-parity gen --seed 7 --index 1234 -o exact.case")]
pub struct Args {
    /// The seed of the campaign that the case is from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Which case of that campaign [default: the first that WGSL can say]
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Generate from a fuzzer's input, not from a seed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "index"])]
    bytes: Option<PathBuf>,
    /// Do not avoid known findings
    #[arg(long)]
    include_known: bool,
    /// Avoid only what `fixed` still has, as a campaign does with that on both sides
    #[arg(long)]
    fixed: bool,
    /// Write to a file: the exact case if its name ends in .case, and otherwise WGSL
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let generator = Generator::new(args.include_known, args.fixed);
    let generate = |bytes: &[u8]| generator.case(bytes);
    let subject = match (&args.bytes, args.index) {
        (Some(path), _) => generate(
            &std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        ),
        (None, Some(index)) => generate(&seeded_bytes(args.seed, index)),
        (None, None) => {
            let mut pipeline = Pipeline::new(options::default_settings()?);
            let mut reads_back =
                |text| pipeline.parse(Source { language: Language::Wgsl, text }).is_ok();
            let mut subjects =
                (0..MOST_TRIED).map(|index| generate(&seeded_bytes(args.seed, index)));
            subjects
                .find(|subject| wgsl_view(subject).is_ok_and(&mut reads_back))
                .context("WGSL can say no case of this seed")?
        }
    };
    let text = match &args.output {
        Some(path) if output::has_extension(path, "case") => stored::to_string(&subject),
        _ => wgsl_view(&subject)
            .map_err(|why| anyhow!("{why}: use `-o FILE.case` for the exact case"))?,
    };
    output::write(args.output.as_deref(), text.as_bytes())?;
    Ok(Exit::Clean)
}
