//! What git knows of a checkout.

use std::path::Path;
use std::process::Command;

use crate::{Error, Spec};

fn git(checkout: &Path, arguments: &[&str]) -> Result<String, Error> {
    let output = Command::new("git").arg("-C").arg(checkout).args(arguments).output();
    let output = output.map_err(|error| Error::Io("run git".into(), error))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if !output.status.success() {
        return Err(Error::Git { command: arguments.join(" "), output: text(&output.stderr) });
    }
    Ok(text(&output.stdout))
}

fn url(checkout: &Path) -> Result<String, Error> {
    let root = git(checkout, &["rev-parse", "--show-toplevel"])?;
    let escaped =
        root.trim_start_matches('/').replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    Ok(format!("file:///{escaped}"))
}

/// The merge base of a checkout with its upstream branch, or with the remote's default one, or else its head.
pub fn fork_point(checkout: &Path) -> Result<Spec, Error> {
    let mut bases = ["@{upstream}", "origin/HEAD"]
        .into_iter()
        .map(|branch| git(checkout, &["merge-base", "HEAD", branch]));
    let revision =
        bases.find(Result::is_ok).unwrap_or_else(|| git(checkout, &["rev-parse", "HEAD"]))?;
    Ok(Spec::Git { url: url(checkout)?, revision })
}

/// The head of a checkout, and whether it has edits.
pub fn describe_checkout(checkout: &Path) -> Result<String, Error> {
    let edited = !git(checkout, &["status", "--porcelain"])?.is_empty();
    Ok(git(checkout, &["rev-parse", "HEAD"])?
        + if edited { ", with uncommitted edits" } else { "" })
}

/// `from`, then each later first-parent commit up to `to` that changes naga, each with its hash and subject.
pub fn commits_between(
    checkout: &Path,
    from: &str,
    to: &str,
) -> Result<Vec<(Spec, String)>, Error> {
    let log = |arguments: &[&str]| git(checkout, &[&["log", "--format=%H %s"], arguments].concat());
    let first = log(&["-1", "--end-of-options", from, "--"])?;
    let later = log(&[
        "--reverse",
        "--first-parent",
        "--end-of-options",
        &format!("{from}..{to}"),
        "--",
        ":/naga*",
    ])?;
    let url = url(checkout)?;
    let commits =
        first.lines().chain(later.lines()).filter_map(|line| Some((line.split(' ').next()?, line)));
    Ok(commits
        .map(|(hash, line)| (Spec::Git { url: url.clone(), revision: hash.into() }, line.into()))
        .collect())
}
