//! Which bug a finding is, and what its folder is called.

mod message;
mod naming;
pub(crate) mod traits;

use naga_parity_load::Subject;
use naga_parity_pipeline::{Blame, Check, Detail, Finding, Kind, Relation, Role, Target};

use crate::files::digest;

/// Messages of tools that many bugs share. Findings that give one go by the reduced case too.
const VAGUE: &[&str] = &[
    // Something is missing, or out of order.
    "not been defined",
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

/// Which bug a finding is, as far as it shows without its shader's names, types and numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    check: Check,
    route: Option<Check>,
    blame: Blame,
    relation: Relation,
    kind: Kind,
    target: Target,
    words: Vec<String>,
    /// The words of a panic's message. It goes by its place, which moves between releases.
    panic_words: Option<Vec<String>>,
    /// The words alone do not tell bugs apart.
    vague: bool,
}

/// The name of one bug: short, safe as a file name, and the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Such as `mismatch-hlsl-loop-breakif-3fa2c1`.
    pub name: String,
    /// The case must be reduced to tell its bug from others, which share this name until then.
    pub provisional: bool,
}

impl Identity {
    /// The identity of `finding`, which `subject` gave.
    pub fn of(finding: &Finding, subject: &Subject) -> Self {
        let Finding { check, route, blame, kind, target, ref detail, .. } = *finding;
        let said = |text| message::words(text, &subject.case.module);
        let words = match (kind, detail) {
            (_, Detail::Panic(panic)) => {
                let folders = panic.file.trim_end_matches(".rs").split('/');
                folders.map(str::to_owned).chain([panic.line.to_string()]).collect()
            }
            (_, Detail::Helper { name, lines }) => message::of_helper(name, lines.as_ref()),
            (_, Detail::Reflection) => vec!["reflection".into()],
            (_, Detail::ReusedWriter) => vec!["reuse".into()],
            (Kind::RefusedValid | Kind::Invalid, Detail::Named(error)) => said(error),
            (_, Detail::Named(name)) => {
                name.split(' ').map(|word| word.trim_matches('`').into()).collect()
            }
            // The detour that cures a round trip names its bug.
            (Kind::Mismatch, _) => {
                Vec::from_iter(finding.detour.iter().map(|it| format!("`{it}`)")))
            }
            (Kind::TextDiff | Kind::Timeout, _) => Vec::new(),
            (
                Kind::Panic
                | Kind::EmitError
                | Kind::Invalid
                | Kind::Crash
                | Kind::RefusedValid
                | Kind::AcceptedInvalid,
                _,
            ) => said(&finding.message),
        };
        let panic = if let Detail::Panic(panic) = detail { Some(panic) } else { None };
        let vague = match kind {
            _ if matches!(detail, Detail::Named(_)) => false,
            Kind::RefusedValid | Kind::AcceptedInvalid => false,
            // Every bad handle panics at one place in the arena.
            Kind::Panic => panic.is_some_and(|panic| panic.file.starts_with("src/arena")),
            Kind::Mismatch | Kind::Timeout | Kind::Crash => true,
            _ if message::names_helper(&words) => false,
            Kind::TextDiff => true,
            Kind::EmitError | Kind::Invalid => {
                *detail == Detail::Undefined || VAGUE.iter().any(|it| finding.message.contains(it))
            }
        };
        let (relation, panic_words) = (finding.relation(), panic.map(|it| said(&it.message)));
        Self { check, route, blame, relation, kind, target, words, panic_words, vague }
    }

    /// Whether `other` may be this bug on another machine, whose toolchains and votes differ.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.target, self.relation, &self.words)
            == (other.kind, other.target, other.relation, &other.words)
    }

    /// Whether `other` may be this bug in another build of naga, on whichever side.
    pub fn is_like_in_another_naga(&self, other: &Self) -> bool {
        let [own, others] = [self, other]
            .map(|it| (it.kind, it.target, it.panic_words.as_ref().unwrap_or(&it.words)));
        own == others
    }

    /// Whether a step of a reduction that gives `found` has not slid to another bug.
    ///
    /// An undecided finding may get its blame. Otherwise a reduced case would keep some feature only
    /// because the second toolchain lacks it.
    pub fn is_kept_by(&self, found: &Self) -> bool {
        // Nothing votes beside the stand-in but `expect` lines, which a reduced case lacks.
        let lost_its_author = found.blame == Blame::Undecided
            && self.route.is_some_and(|route| route.role() == Some(Role::StandIn));
        self.is_like(found)
            && (self.check, self.route) == (found.check, found.route)
            && ([found.blame, Blame::Undecided].contains(&self.blame) || lost_its_author)
    }

    /// Its name. `reduced` says that the reducer can take no more from `subject`.
    pub fn signature(&self, subject: &Subject, reduced: bool) -> Signature {
        // `undecided` may turn into `both` when another toolchain is installed.
        let side =
            Some(self.blame).filter(|blame| !matches!(blame, Blame::Both | Blame::Undecided));
        let head = [self.kind.name(), self.target.name()].into_iter().chain(side.map(Blame::name));
        let name = |more: &[&str]| naming::name(&Vec::from_iter(head.clone()), &self.words, more);
        let name = match &subject.source {
            _ if !self.vague => name(&[]),
            // What a front end got wrong cannot be reduced on the IR, so each shader stands alone.
            Some(source) => {
                let text = source.text.split_whitespace().collect::<String>();
                name(&["shader", &digest(text.as_bytes(), 6)])
            }
            None if reduced => name(&Vec::from_iter(traits::telling(&subject.case.module))),
            None => name(&["unreduced"]),
        };
        Signature { name, provisional: self.vague && !reduced }
    }
}
