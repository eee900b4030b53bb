//! How a user names an emitter.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// The last patch release of each version of naga that can be an emitter.
pub const RELEASES: [&str; 8] =
    ["24.0.0", "25.0.1", "26.0.0", "27.0.3", "28.0.0", "29.0.4", "30.0.2", "31.0.1"];

const OLDEST_MAJOR: u32 = 24;

/// The number, the name and the text of each patch of the series of fixes, in order.
pub fn fixes() -> impl Iterator<Item = (u32, &'static str, &'static str)> {
    naga_fixed::SERIES.iter().map(|&(file, text)| {
        let (number, name) = file.split_once('-').expect("a patch is named NUMBER-NAME");
        (number.parse().expect("it starts with its number"), name, text)
    })
}

/// An emitter as the user named it. Nothing is built until it is resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spec {
    /// `legacy`.
    Legacy,
    /// `single-pass`.
    SinglePass,
    /// `fixed`.
    Fixed,
    /// `fixed@N`: naga with the series of fixes, as far as the patch with this number.
    Patched(u32),
    /// `naga@VERSION`, from crates.io.
    Release(String),
    /// The folder of a wgpu checkout, or of naga in one.
    Checkout(PathBuf),
    /// `URL#REVISION`.
    Git {
        /// The repository.
        url: String,
        /// A commit, tag or branch in it.
        revision: String,
    },
    /// `command:PROGRAM ARGUMENTS`, as its words.
    Command(Vec<String>),
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(line) = text.strip_prefix("command:") {
            return match shlex::split(line) {
                Some(words) if words.is_empty() => Err("name a program after `command:`".into()),
                Some(words) => Ok(Self::Command(words)),
                None => Err("the command has an open quote, or ends in a backslash".into()),
            };
        }
        if let Some(version) = text.strip_prefix("naga@") {
            let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
            return match numbers.as_deref() {
                Ok(&[major, _, _]) if major >= OLDEST_MAJOR => Ok(Self::Release(version.into())),
                _ => {
                    Err(format!("write a release in full, from 24.0.0 on: {}", RELEASES.join(", ")))
                }
            };
        }
        if let Some(number) = text.strip_prefix("fixed@") {
            return number
                .parse()
                .map(Self::Patched)
                .map_err(|_| "write a patch's number, as in fixed@104".into());
        }
        if text.contains("://") {
            let parts = text.rsplit_once('#').filter(|(_, revision)| !revision.is_empty());
            let (url, revision) =
                parts.ok_or("write a repository with its revision, as URL#REVISION")?;
            return Ok(Self::Git { url: url.into(), revision: revision.into() });
        }
        let folder = PathBuf::from(text);
        match text {
            "legacy" => Ok(Self::Legacy),
            "single-pass" => Ok(Self::SinglePass),
            "fixed" => Ok(Self::Fixed),
            _ if naga_folder(&folder).is_some() => Ok(Self::Checkout(folder)),
            _ if folder.is_dir() => Err("that folder is no wgpu checkout: it has no naga/Cargo.toml".into()),
            _ => Err("use legacy, single-pass, fixed, naga@VERSION, the path of a wgpu checkout, URL#REVISION, or command:PROGRAM".into()),
        }
    }
}

/// The folder of the naga crate in a checkout, which may be that folder itself.
pub(crate) fn naga_folder(checkout: &std::path::Path) -> Option<PathBuf> {
    let is_naga =
        |folder: &PathBuf| folder.join("Cargo.toml").is_file() && folder.join("src/back").is_dir();
    [checkout.join("naga"), checkout.to_owned()].into_iter().find(is_naga)
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Legacy => f.write_str("legacy"),
            Self::SinglePass => f.write_str("single-pass"),
            Self::Fixed => f.write_str("fixed"),
            Self::Patched(number) => write!(f, "fixed@{number}"),
            Self::Release(version) => write!(f, "naga@{version}"),
            Self::Checkout(folder) => folder.display().fmt(f),
            Self::Git { url, revision } => write!(f, "{url}#{revision}"),
            Self::Command(words) => {
                let quoter = shlex::Quoter::new().allow_nul(true);
                let line = quoter.join(words.iter().map(String::as_str)).unwrap_or_default();
                write!(f, "command:{line}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_prints_as_it_was_typed() {
        for text in [
            "legacy",
            "single-pass",
            "fixed",
            "fixed@104",
            "naga@24.0.0",
            "https://github.com/gfx-rs/wgpu#v27.0.1",
            "command:run 'a b' '$HOME' 'x://y#z'",
        ] {
            assert_eq!(text.parse::<Spec>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_bad_spec_says_what_to_write() {
        let table = [
            ("naga@23.1.0", "24.0.0"),
            ("naga@27", "27.0.3"),
            ("https://github.com/gfx-rs/wgpu", "#REVISION"),
            ("src", "no wgpu checkout"),
            ("command: ", "name a program"),
            ("command:run 'a", "open quote"),
            ("fast", "single-pass"),
        ];
        for (text, advice) in table {
            assert!(text.parse::<Spec>().unwrap_err().contains(advice), "{text}");
        }
    }
}
