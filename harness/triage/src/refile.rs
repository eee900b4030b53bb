//! Reduces the cases of a report that is already on disk, and files them again.

use std::path::PathBuf;

use naga_parity_pipeline::{Depth, Pipeline};

use crate::confirm::{Confirmation, confirm};
use crate::report::ledger::{Hits, Ledger};
use crate::report::{CASE, Draft, EXAMPLE_PREFIX, INPUT, ORIGINAL, ORIGINAL_STEM};
use crate::{Error, Identity, Reduce, Report, Signature, files};

impl Report {
    /// Reduces its case, and gives the folders that now tell of it, that case's first. Empty if
    /// the finding no longer happens, and the report is then left as it was.
    ///
    /// The examples of a provisional report may be other bugs, so they are reduced too. Each moves
    /// to its final signature, and the old one stays as an alias.
    pub fn reduce(
        &self,
        pipeline: &mut Pipeline,
        reduce: Reduce<'_>,
    ) -> Result<Vec<PathBuf>, Error> {
        let old = Draft::copy_of(self)?;
        let mut main = self.redraft(CASE, pipeline, reduce)?;
        if main.record.flaky {
            return Ok(Vec::new());
        }
        let stays = |name: &str| {
            name == INPUT
                || name.starts_with(ORIGINAL_STEM)
                || name.starts_with(EXAMPLE_PREFIX) && !self.record.provisional
        };
        main.files.extend(old.files.clone().into_iter().filter(|(name, _)| stays(name)));
        main.record.aliases.extend(old.record.aliases.iter().cloned());
        main.record.replaces.clone_from(&old.record.replaces);
        main.record.origin.clone_from(&old.record.origin);
        let case = files::digest(&old.files[CASE], 16);
        if self.record.provisional {
            main.record.replaces.insert(case.clone());
        }

        let mut drafts = vec![main];
        for example in self.record.examples().filter(|_| self.record.provisional) {
            let mut draft = self.redraft(example, pipeline, reduce)?;
            draft.record.origin = format!("an example of {}", self.signature());
            if draft.record.signature != drafts[0].record.signature {
                draft.record.hits = Ledger::of(example, Hits::one());
            }
            drafts.push(draft);
        }
        self.replace_with(drafts, &case)
    }

    fn redraft(
        &self,
        case: &str,
        pipeline: &mut Pipeline,
        reduce: Reduce<'_>,
    ) -> Result<Draft, Error> {
        let subject = self.stored_case(case)?;
        let original =
            self.stored_case(ORIGINAL).ok().filter(|it| case == CASE && it.source.is_some());
        let mut confirmed = Confirmation::new(pipeline, &subject, &self.finding(), Some(reduce));
        if let Some(original) = original.as_ref().filter(|_| confirmed.authored.is_none()) {
            let identity = Identity::of(&confirmed.finding, &confirmed.subject);
            let found = confirm(pipeline, original, &confirmed.finding, &identity, Depth::Full);
            confirmed.authored = found.map(|found| (original, found));
        }
        let signature = match self.record.provisional {
            true => Identity::of(&confirmed.finding, &confirmed.subject)
                .signature(&confirmed.subject, confirmed.reduced),
            false => Signature { name: self.signature().to_owned(), provisional: false },
        };
        let all = self.known_findings()?;
        let mut draft =
            Draft::confirmed(pipeline, signature, &confirmed, all.get(self.signature()));
        draft.keep_original(&subject);
        if draft.record.signature != self.signature() {
            draft.record.aliases.insert(self.signature().to_owned());
        }
        Ok(draft)
    }

    /// The old folder goes last, so that a kill in between loses nothing.
    fn replace_with(&self, mut drafts: Vec<Draft>, case: &str) -> Result<Vec<PathBuf>, Error> {
        let store = self.store();
        let writer = store.lock()?;
        // A campaign may have counted more hits while the reduction ran.
        let main = &mut drafts[0].record;
        main.hits = Report::read(&self.folder).as_ref().unwrap_or(self).record.hits.clone();
        if self.record.provisional && !main.provisional {
            main.hits = main.hits.clone().renamed(&case[..8]);
        }
        let mut folders = Vec::new();
        let mut replaced = false;
        for draft in drafts {
            let folder = if draft.record.signature == self.signature() && !replaced {
                replaced = true;
                writer.put_report(&self.folder, draft)?;
                self.folder.clone()
            } else {
                writer.file(draft)?
            };
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        if !replaced {
            writer.remove_folder(&self.folder)?;
        }
        Ok(folders)
    }
}
