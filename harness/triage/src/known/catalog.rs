//! All known findings, and which of them explains a finding.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use naga_parity_load::Subject;
use naga_parity_pipeline::{Finding, Kind, Relation};
use naga_smith::Fence;

use super::entry::{Known, MANIFEST};
use crate::Error;
use crate::files::{self, Files, entries};

static SHIPPED: Dir<'_> = include_dir!("$SHIPPED_KNOWN");

/// The known findings that ship inside the program, and the user's own.
#[derive(Debug, Default)]
pub struct KnownFindings {
    by_name: BTreeMap<String, Known>,
}

impl KnownFindings {
    /// Reads the shipped ones and those in `reports_dir/known`, which win where names are equal.
    pub fn load(reports_dir: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(Some(&reports_dir.as_ref().join(files::KNOWN)))
    }

    /// Those alone that ship inside the program.
    pub fn shipped() -> Self {
        Self::read(None).expect("a test reads every one")
    }

    fn read(own: Option<&Path>) -> Result<Self, Error> {
        let mut folders: BTreeMap<PathBuf, Files> = BTreeMap::new();
        let mut add = |path: &Path, bytes: Vec<u8>| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            folders.entry(path.with_file_name("")).or_default().insert(name, bytes);
        };
        let overridden =
            |folder: &Dir| own.is_some_and(|own| own.join(folder.path()).join(MANIFEST).exists());
        for file in SHIPPED.dirs().filter(|folder| !overridden(folder)).flat_map(Dir::files) {
            add(file.path(), file.contents().to_vec());
        }
        // The user's own folder, unlike a report from elsewhere, may link to anything.
        for path in own.into_iter().flat_map(entries).flat_map(|folder| entries(&folder)) {
            if path.is_file() || path.ends_with(MANIFEST) {
                add(&path, files::read(&path.canonicalize().map_err(Error::read(&path))?)?);
            }
        }

        let mut by_name = BTreeMap::new();
        for (path, files) in &folders {
            by_name.extend(Known::parse(path, files)?.map(|known| (known.name.clone(), known)));
        }
        Ok(Self { by_name })
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = &Known> {
        self.by_name.values()
    }

    pub(crate) fn series(&self) -> &Known {
        static SERIES: LazyLock<Known> = LazyLock::new(Known::series);
        &SERIES
    }

    /// Those that a run may count hits of.
    pub(crate) fn countable(&self) -> impl Iterator<Item = &Known> {
        self.iter().chain([self.series()])
    }

    /// The fences that naga with the series of fixes still needs.
    pub fn fences_despite_fixes(&self) -> Vec<Fence> {
        let unfixed = |fence: &Fence| {
            self.iter().any(|it| it.patch.is_none() && it.fence.as_deref() == Some(fence.name()))
        };
        Fence::ALL.iter().copied().filter(unfixed).collect()
    }

    /// The one of this name.
    pub fn get(&self, name: &str) -> Option<&Known> {
        self.by_name.get(name)
    }

    /// The known finding that explains `finding` or, for a fix, that it fixes. One that is matched by
    /// what a case holds applies only if `subject` is `reduced`, or is its own reproducer.
    pub fn matching(&self, finding: &Finding, subject: &Subject, reduced: bool) -> Option<&Known> {
        let by_rule =
            self.that_may_explain(finding).find(|it| it.matches(finding, subject, reduced));
        // The fix of a front end shows in the results of the back ends, of which its rule says nothing.
        let is_fix = finding.relation() == Relation::Fix;
        by_rule.or_else(|| {
            self.iter()
                .find(|it| is_fix && it.rule.allows_kind(finding.kind) && it.is_reproducer(subject))
        })
    }

    /// The known finding that a report with this signature and finding was filed under.
    pub(crate) fn by_signature(&self, signature: &str, finding: &Finding) -> Option<&Known> {
        self.that_may_explain(finding).find(|known| known.name == signature)
    }

    /// Those that `finding` could turn out to be once `subject` is reduced.
    pub(crate) fn possible(&self, finding: &Finding, subject: &Subject) -> Vec<&Known> {
        self.that_may_explain(finding)
            .filter(|it| it.rule.may_fit_once_reduced(finding, subject))
            .collect()
    }

    /// Every way to a known finding leads through here, so none can excuse the candidate.
    fn that_may_explain(&self, finding: &Finding) -> impl Iterator<Item = &Known> {
        let explicable = match finding.relation() {
            Relation::Regression => false,
            // A value that the baseline has wrong is no reason to have it wrong in another way.
            Relation::Different => {
                finding.kind != Kind::Mismatch
                    || finding.check.tests_a_front_end() && finding.other_side_stopped
                    || !(finding.check.executes() || finding.check.tests_a_front_end())
            }
            Relation::Shared | Relation::Fix => true,
        };
        let outlasts_fixes = finding.despite_fixes && finding.relation() != Relation::Fix;
        self.iter().filter(move |known| explicable && !(outlasts_fixes && known.patch.is_some()))
    }
}
