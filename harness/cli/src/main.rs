//! `naga-parity`: arguments, campaigns and progress. Its hidden subcommands are the workers.

mod commands;
mod exit;
mod interrupt;
mod jobs;
mod options;
mod output;
mod reducing;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use naga_parity_pipeline::STACK_BYTES;
use naga_parity_support::NAGA_VERSION;
use naga_parity_triage::printable_lines;

use exit::Exit;

const EXAMPLES: &str = "\
Examples:
  naga-parity doctor --self-test      see which checks can run here
  naga-parity fuzz --time 10m         generate cases and check them
  naga-parity check shader.wgsl       run every check on one shader
  naga-parity triage --html out.html  look through the reports

Exit status: 0 no new finding, 1 findings, 2 a usage, input or set-up error, or nothing was judged.";

/// A differential fuzzer and conformance harness for naga, the shader translator of wgpu.
#[derive(Parser)]
#[command(name = "naga-parity", version = version(), after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn version() -> &'static str {
    format!("{} (naga {NAGA_VERSION})", env!("CARGO_PKG_VERSION")).leak()
}

#[derive(Subcommand)]
enum Command {
    Check(commands::check::Args),
    Fuzz(commands::fuzz::Args),
    Gen(commands::generate::Args),
    Emit(commands::emit::Args),
    Doctor(commands::doctor::Args),
    Triage(commands::triage::Args),
    Replay(commands::replay::Args),
    Reduce(commands::reduce::Args),
    Bisect(commands::bisect::Args),
    Completions(commands::completions::Args),
    #[command(hide = true)]
    Worker(commands::worker::Args),
    #[command(hide = true)]
    ReduceWorker(commands::reduce_worker::Args),
}

fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Check(args) => commands::check::run(args),
        Command::Fuzz(args) => commands::fuzz::run(args),
        Command::Gen(args) => commands::generate::run(args),
        Command::Emit(args) => commands::emit::run(args),
        Command::Doctor(args) => commands::doctor::run(args),
        Command::Triage(args) => commands::triage::run(args),
        Command::Replay(args) => commands::replay::run(args),
        Command::Reduce(args) => commands::reduce::run(args),
        Command::Bisect(args) => commands::bisect::run(args),
        Command::Completions(args) => commands::completions::run(args),
        Command::Worker(args) => commands::worker::run(args),
        Command::ReduceWorker(args) => commands::reduce_worker::run(args),
    }
}

fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(command));
    let result = thread.map_err(anyhow::Error::from).and_then(|thread| {
        thread
            .join()
            .unwrap_or_else(|_| Err(anyhow::anyhow!("naga-parity has a bug: see the panic above")))
    });
    let exit = result.unwrap_or_else(|error| {
        eprintln!(
            "error: {}",
            printable_lines(&format!("{error:#}").replacen(": error: ", ": ", 1))
        );
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
