//! Keeps libFuzzer's corpus small, and its loading short.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use walkdir::WalkDir;

/// A corpus folder keeps this many of the inputs that libFuzzer has written, the newest.
const MOST_INPUTS: usize = 2000;
/// Loading takes a tenth of a run that has a limit, and this long in any other.
const LOADING_TIME: Duration = Duration::from_secs(10);
/// With these flags, the user asks for every input to be run.
const REPLAYING: [&str; 4] = ["-runs=", "-merge", "-fork=", "-set_cover_merge"];

/// Deletes the older inputs. Only libFuzzer names a file by its SHA-1, so the user's own stay.
pub fn prune(folder: &Path) -> io::Result<()> {
    let mut inputs = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().into_encoded_bytes();
        if name.len() == 40 && name.iter().all(u8::is_ascii_hexdigit) {
            inputs.push((entry.metadata()?.modified()?, entry.path()));
        }
    }
    inputs.sort();
    inputs.into_iter().rev().skip(MOST_INPUTS).try_for_each(|(_, path)| fs::remove_file(path))
}

/// Whether these arguments start a search, and no replay of a corpus.
pub fn is_search(arguments: &[String]) -> bool {
    !arguments.iter().any(|it| REPLAYING.iter().any(|flag| it.starts_with(flag)))
}

/// Where an input stands in the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It is from the corpus, and was judged by an earlier run.
    Replaying,
    /// The same, but the time for loading is up. It is passed over.
    Late,
    /// It is new.
    Searching,
}

/// libFuzzer runs its whole corpus first, whatever its time limit, and does not say when it is done.
pub struct Loading {
    left: usize,
    late: usize,
    allowed: Duration,
    started: Option<Instant>,
}

impl Loading {
    /// Counts the inputs in the folders among libFuzzer's arguments.
    pub fn of(arguments: &[String]) -> Self {
        let folders = arguments.iter().filter(|it| is_search(arguments) && Path::new(it).is_dir());
        let entries =
            folders.flat_map(WalkDir::new).filter_map(|entry| entry.ok()?.metadata().ok());
        let inputs = entries.filter(|it| it.is_file() && it.len() > 0).count();
        let limit =
            arguments.iter().rev().find_map(|it| it.strip_prefix("-max_total_time=")?.parse().ok());
        let allowed =
            limit.filter(|&it| it > 0).map_or(LOADING_TIME, |it| Duration::from_secs(it) / 10);
        // The empty input comes before them.
        Self { left: inputs + usize::from(inputs > 0), late: 0, allowed, started: None }
    }

    /// The phase of the next input.
    pub fn next_phase(&mut self) -> Phase {
        let Some(left) = self.left.checked_sub(1) else { return Phase::Searching };
        self.left = left;
        let is_late = self.started.get_or_insert_with(Instant::now).elapsed() > self.allowed;
        self.late += usize::from(is_late);
        if left == 0 && self.late > 0 {
            eprintln!(
                "{} inputs of the corpus were not run, to start sooner; `-runs=0` runs them all",
                self.late
            );
        }
        if is_late { Phase::Late } else { Phase::Replaying }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn corpus(inputs: u64) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for age in 0..inputs {
            let path = folder.path().join(format!("{age:040x}"));
            fs::write(&path, "input").unwrap();
            let written = SystemTime::now() - Duration::from_secs(60 * age);
            fs::File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
        }
        folder
    }

    #[test]
    fn pruning_keeps_the_newest_inputs_and_the_users_own() {
        let folder = corpus(MOST_INPUTS as u64 + 2);
        let mine = fs::File::create(folder.path().join("mine")).unwrap();
        mine.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        prune(folder.path()).unwrap();
        let has = |age: usize| folder.path().join(format!("{age:040x}")).exists();
        assert_eq!(
            [has(MOST_INPUTS - 1), has(MOST_INPUTS), folder.path().join("mine").exists()],
            [true, false, true]
        );
    }

    #[test]
    fn only_the_corpus_of_a_search_is_passed_over() {
        use Phase::*;
        let folder = corpus(2);
        let phases = |flag: &str, started| {
            let loading = Loading::of(&[flag.into(), folder.path().to_str().unwrap().into()]);
            let mut loading = Loading { started, ..loading };
            [(); 4].map(|()| loading.next_phase())
        };
        let a_while_ago = Instant::now().checked_sub(Duration::from_secs(7));
        assert_eq!(
            phases("-max_total_time=60000", a_while_ago),
            [Replaying, Replaying, Replaying, Searching]
        );
        assert_eq!(phases("-max_total_time=60", a_while_ago), [Late, Late, Late, Searching]);
        assert_eq!(phases("-runs=0", a_while_ago), [Searching; 4]);
    }
}
