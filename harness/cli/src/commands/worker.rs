//! `naga-parity worker`: serves one route for the process that started it.

use anyhow::Context;
use naga_parity_protocol::Route;

use crate::Exit;

#[derive(clap::Args)]
pub struct Args {
    route: String,
    #[arg(long, allow_hyphen_values = true)]
    adapter: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let route = Route::ALL
        .into_iter()
        .find(|route| route.name() == args.route)
        .context("there is no such route")?;
    naga_parity_workers::serve(route, args.adapter.as_deref())?;
    Ok(Exit::Clean)
}
