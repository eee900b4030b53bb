//! Makes a known finding of a report.

use std::path::PathBuf;

use naga_parity_pipeline::{Kind, Relation};
use serde::Serialize;

use crate::error::{Error, FORMAT};
use crate::files::{self, Files};
use crate::known::{Known, MANIFEST};
use crate::report::{CASE, README, readme};
use crate::{Report, Store};

/// What a person adds to a report when they accept it.
#[derive(Clone, Debug, Default)]
pub struct Acceptance {
    /// The name of the known finding. The report's signature by default.
    pub name: Option<String>,
    /// What is wrong, in one line.
    pub title: Option<String>,
    /// A link to the upstream report.
    pub upstream: Option<String>,
    /// How they know whose fault it is.
    pub why: Option<String>,
}

#[derive(Serialize)]
struct Manifest {
    format: u64,
    title: String,
    upstream: Option<String>,
    why: String,
    r#match: toml::Table,
}

/// Writes a known finding into `store` that matches the bug of `report` alone, with a README that is
/// ready to file. Gives its folder.
pub fn accept(store: &Store, report: &Report, acceptance: Acceptance) -> Result<PathBuf, Error> {
    let record = &report.record;
    let refuse = |reason: &str| Error::NotAcceptable {
        signature: record.signature.clone(),
        reason: reason.to_owned(),
    };
    let name = acceptance.name.unwrap_or_else(|| record.signature.clone());
    let folder = store.root.join(files::KNOWN).join(&name);
    if record.finding.relation() == Relation::Regression {
        return Err(refuse("only the candidate has it, and no known finding may excuse that"));
    } else if record.provisional {
        return Err(refuse(
            "other bugs may share that signature; run `naga-parity reduce` on it first",
        ));
    } else if !files::is_plain_name(&name) {
        return Err(refuse("a name holds only ASCII letters, digits, `-`, `_` and `.`"));
    }

    let finding = &record.finding;
    let mut keys = vec![("target", finding.target.name()), ("signature", &record.signature)];
    // Several checks show one wrong result. Otherwise the check says which tool verifies it.
    if finding.kind != Kind::Mismatch {
        keys.push(("check", finding.check.name()));
    }
    let manifest = Manifest {
        format: FORMAT,
        title: acceptance.title.unwrap_or_else(|| readme::title(finding)),
        upstream: acceptance.upstream,
        why: acceptance.why.unwrap_or_else(|| record.verdict()),
        r#match: keys.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect(),
    };
    let manifest = toml::to_string(&manifest).expect("TOML can hold strings and tables");
    let reproducer = record.reproducer.as_deref().unwrap_or(CASE);
    let mut contents = Files::from([
        (MANIFEST.to_owned(), manifest.into_bytes()),
        (reproducer.to_owned(), files::read(&report.folder.join(reproducer))?),
    ]);
    let known = Known::parse(&folder, &contents)?;
    contents.insert(README.to_owned(), report.readme(known.as_ref()).into_bytes());

    let writer = store.lock()?;
    if folder.exists() {
        return Err(refuse(&format!("{} is there already", folder.display())));
    }
    writer.put_folder(&folder, &contents)?;
    Ok(folder)
}
