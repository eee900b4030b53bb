//! How often a bug was hit, kept by run so that merging a folder twice changes nothing.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// Older runs are folded into one number.
const MOST_RUNS: usize = 256;

/// A moment, to the second. Stored as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Moment(pub(crate) u64);

impl Moment {
    pub(crate) fn now() -> Self {
        SystemTime::now().into()
    }
}

impl From<SystemTime> for Moment {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs())
    }
}

impl std::fmt::Display for Moment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(self.0)).fmt(f)
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.to_string()
    }
}

impl TryFrom<String> for Moment {
    type Error = humantime::TimestampError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        humantime::parse_rfc3339(&text).map(Self::from)
    }
}

/// The hits of one bug in one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hits {
    pub(crate) count: u64,
    pub(crate) first: Moment,
    pub(crate) last: Moment,
    pub(crate) system: String,
}

impl Hits {
    pub(crate) fn one() -> Self {
        let now = Moment::now();
        Self { count: 1, first: now, last: now, system: super::setup::this_system() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ledger {
    runs: BTreeMap<String, Hits>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier: Option<Hits>,
}

impl Ledger {
    pub(crate) fn of(run: &str, hits: Hits) -> Self {
        Self { runs: BTreeMap::from([(run.to_owned(), hits)]), earlier: None }
    }

    /// The same hits, kept apart from those that the same runs gave another report.
    pub(crate) fn renamed(mut self, suffix: &str) -> Self {
        self.runs =
            self.runs.into_iter().map(|(run, hits)| (format!("{run}+{suffix}"), hits)).collect();
        self
    }

    /// Whether it has hits of `run`, even if they were renamed.
    pub(crate) fn counts(&self, run: &str) -> bool {
        let mut suffixes = self.runs.keys().filter_map(|own| own.strip_prefix(run));
        suffixes.any(|suffix| suffix.is_empty() || suffix.starts_with('+'))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Hits> {
        self.runs.values().chain(&self.earlier)
    }

    pub(crate) fn total(&self) -> u64 {
        self.entries().fold(0, |sum, hits| sum.saturating_add(hits.count))
    }

    /// Takes in `other`. A run's count only grows, so the larger is the later.
    pub(crate) fn merge(&mut self, other: &Self) {
        let count = |hits: &Option<Hits>| hits.as_ref().map(|hits| hits.count);
        if count(&other.earlier) > count(&self.earlier) {
            self.earlier.clone_from(&other.earlier);
        }
        for (run, hits) in &other.runs {
            let folded = self.earlier.as_ref().is_some_and(|earlier| hits.last <= earlier.last);
            if self.runs.get(run).map_or(!folded, |own| own.count < hits.count) {
                self.runs.insert(run.clone(), hits.clone());
            }
        }
        while self.runs.len() > MOST_RUNS {
            self.fold_oldest();
        }
    }

    fn fold_oldest(&mut self) {
        let oldest = self.runs.iter().min_by_key(|(_, hits)| hits.last).map(|(run, _)| run.clone());
        let Some(mut hits) = oldest.and_then(|run| self.runs.remove(&run)) else { return };
        if let Some(earlier) = &self.earlier {
            hits.count = hits.count.saturating_add(earlier.count);
            hits.first = hits.first.min(earlier.first);
        }
        self.earlier = Some(hits);
    }
}
