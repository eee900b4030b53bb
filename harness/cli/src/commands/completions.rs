//! `naga-parity completions`: a completion script for a shell.

use clap::CommandFactory;

use crate::{Cli, Exit, output};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(naga-parity completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "naga-parity", &mut script);
    output::write(None, &script)?;
    Ok(Exit::Clean)
}
