//! When two findings are the same bug, and what its folder is called.

mod message;
pub(crate) mod traits;

use std::collections::BTreeMap;

use naga_parity_pipeline::{Blame, Check, Finding, Kind, Subject, Target};

use crate::files::digest;

/// Messages that many bugs share. Findings that give one go by the reduced case too.
const VAGUE: &[&str] = &[
    // Something is missing, or out of order.
    "not been defined",
    "never defined",
    "before it is defined",
    "forward referenc",
    // Some name collides with a keyword, a type or a function.
    "called object type",
    "call operator",
    "redefinition of",
    "expected member name",
    "expected unqualified-id",
    // Some expression has another type than in the IR.
    "as_type",
];

/// The most characters of a signature that describe the bug.
const DESCRIPTION_LENGTH: usize = 44;

/// Words that would use those up and say little.
const FILLERS: &str = "according an as at back be been by came can does expected expression for \
    from has have id in internal invalid is it module must naga needs of on only or should spec \
    src that the to used valid validated vulkan with wrote";

/// What every step of a reduction must keep, so that it does not slide to another bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    check: Check,
    route: Option<Check>,
    blame: Blame,
    family: Family,
}

impl Identity {
    /// The identity of `finding`, which `subject` gave.
    pub fn of(finding: &Finding, subject: &Subject) -> Self {
        let Finding { check, route, blame, .. } = *finding;
        Self { check, route, blame, family: Family::of(finding, subject) }
    }

    /// Whether `found`, which `subject` gave, is still this finding.
    ///
    /// An undecided one may get its blame. Otherwise a reduced case would keep some feature only
    /// because the second toolchain lacks it.
    pub fn is_kept_by(&self, found: &Finding, subject: &Subject) -> bool {
        (found.check, found.route) == (self.check, self.route)
            && (found.blame == self.blame || is_decided_by(self.blame, found))
            && Family::before_vote(found, subject, self.blame) == self.family
    }
}

/// Whether `found` has the vote that a finding of this blame lacked. Two outputs that compute
/// different results are undecided for another reason.
fn is_decided_by(blame: Blame, found: &Finding) -> bool {
    blame == Blame::Undecided
        && matches!(found.blame, Blame::Both | Blame::Toolchain)
        && (found.kind != Kind::Mismatch || found.check == Check::Reference)
}

/// What a finding says of its bug before the case is reduced. It leaves out the check, the tool
/// and the step from `undecided` to `both`, which all depend on what a machine has installed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    kind: Kind,
    target: Target,
    side: Option<Blame>,
    words: Vec<String>,
    /// The words alone do not tell bugs apart.
    pub(crate) vague: bool,
}

impl Family {
    pub(crate) fn of(finding: &Finding, subject: &Subject) -> Self {
        let Finding { kind, target, blame, ref message, .. } = *finding;
        let said = || message::words(message, &subject.case.module);
        let words = match kind {
            Kind::Panic => panic_place(message).unwrap_or_else(said),
            Kind::EmitError | Kind::Invalid | Kind::Crash => said(),
            Kind::TextDiff => message::of_text_diff(message),
            // A round trip names the detour that cures it, and with that the bug.
            Kind::Mismatch => {
                Vec::from_iter(message.split_once(" detour ").map(|(_, name)| name.to_owned()))
            }
            Kind::Timeout => Vec::new(),
        };
        let vague = match kind {
            // Every bad handle panics at one place in the arena.
            Kind::Panic => message.starts_with("src/arena"),
            Kind::Mismatch | Kind::Timeout | Kind::Crash => true,
            _ if message::names_helper(&words) => false,
            Kind::TextDiff => true,
            Kind::EmitError | Kind::Invalid => VAGUE.iter().any(|phrase| message.contains(phrase)),
        };
        let side = Some(blame).filter(|blame| !matches!(blame, Blame::Both | Blame::Undecided));
        Self { kind, target, side, words, vague }
    }

    /// The family of `found`, as if no vote had decided a finding that had this `blame`.
    pub(crate) fn before_vote(found: &Finding, subject: &Subject, blame: Blame) -> Self {
        let family = Self::of(found, subject);
        Self { side: family.side.filter(|_| !is_decided_by(blame, found)), ..family }
    }

    /// Whether another machine may call the same bug `other`. Its toolchains may vote differently.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let emitter = |family: &Self| family.side.filter(|side| side.separates_emitters());
        (self.kind, self.target, &self.words) == (other.kind, other.target, &other.words)
            && emitter(self) == emitter(other)
    }

    /// `KIND-TARGET[-SIDE]-WORDS-HASH`. The words are cut short; the hash is of them all.
    fn name(&self, more: &[&str]) -> String {
        let mut head = vec![self.kind.name(), self.target.name()];
        head.extend(self.side.map(Blame::name));
        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let hash = digest([&head[..], &words, more].concat().join(" ").as_bytes(), 6);

        let description = describe(&[more, &words].concat(), &head);
        [head.join("-"), description.join("-"), hash].join("-").replace("--", "-")
    }
}

/// As many of `words` as fit, in their order. Names of opcodes and features go before prose.
fn describe(words: &[&str], taken: &[&str]) -> Vec<String> {
    let is_prose = |word: &str| word.chars().skip(1).all(|c| c.is_ascii_lowercase());
    let mut by_worth: Vec<_> = words.iter().enumerate().collect();
    by_worth.sort_by_key(|(_, word)| is_prose(word));

    let mut chosen = BTreeMap::new();
    let mut room = DESCRIPTION_LENGTH;
    for (place, word) in by_worth {
        let unqualified = word.rsplit(':').next().unwrap_or(word).to_ascii_lowercase();
        let part = unqualified.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        let repeated = taken.contains(&&*part) || chosen.values().any(|other| *other == part);
        let filler = is_prose(word) && FILLERS.split_whitespace().any(|filler| filler == part);
        if (2..room).contains(&part.len()) && !repeated && !filler && !part.starts_with("vuid") {
            room -= part.len() + 1;
            chosen.insert(place, part);
        }
    }
    chosen.into_values().collect()
}

/// `src/back/spv/block.rs:12: ...` as `src`, `back`, `spv`, `block`, `12`.
fn panic_place(message: &str) -> Option<Vec<String>> {
    let (file, rest) = message.split_once(".rs:")?;
    let line = rest.split(':').next()?;
    Some(file.split(['/', '\\']).chain([line]).map(str::to_owned).collect())
}

/// The name of one bug: short, safe as a file name, and the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Such as `mismatch-hlsl-loop-breakif-3fa2c1`.
    pub name: String,
    /// The case must be reduced to tell its bug from others, which share this name until then.
    pub provisional: bool,
}

impl Signature {
    /// The signature of `finding`. `reduced` says that the reducer can take no more from `subject`.
    pub fn of(finding: &Finding, subject: &Subject, reduced: bool) -> Self {
        let family = Family::of(finding, subject);
        let settled = |name| Self { name, provisional: false };
        match &subject.source {
            _ if !family.vague => settled(family.name(&[])),
            // What a front end got wrong cannot be reduced on the IR, so each shader stands alone.
            Some(source) => {
                let text = source.text.split_whitespace().collect::<String>();
                let name = family.name(&["shader", &digest(text.as_bytes(), 6)]);
                Self { name, provisional: !reduced }
            }
            None if reduced => {
                settled(family.name(&Vec::from_iter(traits::telling(&subject.case.module))))
            }
            None => Self { name: family.name(&["unreduced"]), provisional: true },
        }
    }
}
