//! Puts a probe before each statement or arm that has a changed line, and before those around it.

use std::collections::BTreeMap;
use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Arm, Attribute, Block, ItemMod, ItemUse, Signature, Stmt};

use crate::source::{bytes, is_test, is_test_file, visit_only_run_time_code, with_insertions};
use crate::{Crate, changed};

/// A line of code that the baseline does not have.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ChangedLine {
    /// Its file, such as `src/back/mod.rs`.
    pub file: String,
    /// Its number, from 1.
    pub line: usize,
    /// The probe that fires when it runs. Declarations, macros and constant functions have none.
    pub probe: Option<usize>,
    /// The probes of the function, statements and arms around it, which fire on the way there.
    pub approach: Vec<usize>,
}

/// Gives `candidate` the probes, and `parity_probes::take()`, which lists those that have fired
/// since its last call.
pub fn add_probes(baseline: &Crate, candidate: &mut Crate) -> Vec<ChangedLine> {
    let (mut lines, mut rewritten, mut count) = (Vec::new(), Vec::new(), 0);
    for (name, text) in candidate.sources().filter(|(name, _)| !is_test_file(name)) {
        let old = baseline.text(name).unwrap_or_default();
        // The compiler has better words for a file that does not parse.
        let Some(Ok(file)) = (old != text).then(|| syn::parse_file(text)) else { continue };
        let mut parts = Parts(Vec::new());
        parts.visit_file(&file);

        let mut probes = BTreeMap::<&Site, usize>::new();
        for (line, offset) in changed::lines(old, text) {
            let mut around = Vec::from_iter(parts.0.iter().filter(|it| it.0.contains(&offset)));
            around.sort_by_key(|(range, _)| range.len());
            if matches!(around.first(), Some((_, Site::Irrelevant))) {
                continue;
            }
            let mut probe_at = |site| {
                let next = count + probes.len();
                let fires = !matches!(site, &Site::Unmeasured | &Site::Irrelevant);
                fires.then(|| *probes.entry(site).or_insert(next))
            };
            let mut outwards = around.into_iter().map(|(_, site)| probe_at(site));
            let (probe, approach) = (outwards.next().flatten(), outwards.flatten().collect());
            lines.push(ChangedLine { file: name.into(), line, probe, approach });
        }
        count += probes.len();
        let pieces = probes.into_iter().flat_map(|(site, probe)| site.pieces(probe));
        rewritten.push((name.to_owned(), with_insertions(text, pieces.collect())));
    }
    rewritten.into_iter().for_each(|(name, text)| candidate.replace(&name, text));
    candidate.add_module("parity_probes", &runtime(count));
    lines
}

fn runtime(count: usize) -> String {
    format!(
        "use core::sync::atomic::{{AtomicBool, Ordering::Relaxed}};
const UNFIRED: AtomicBool = AtomicBool::new(false);
static FIRED: [AtomicBool; {count}] = [UNFIRED; {count}];
pub fn fire(probe: usize) {{ FIRED[probe].store(true, Relaxed) }}
pub fn take() -> impl Iterator<Item = usize> {{
    (0..FIRED.len()).filter(|&probe| FIRED[probe].swap(false, Relaxed))
}}"
    )
}

/// Where the probe for a part of the file goes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    /// In a block, at this offset.
    Before(usize),
    /// In new braces around the expression from here to there.
    Around(usize, usize),
    Unmeasured,
    /// Tests and imports.
    Irrelevant,
}

impl Site {
    fn pieces(&self, probe: usize) -> Vec<(usize, String)> {
        let fire = format!("crate::parity_probes::fire({probe}); ");
        match *self {
            Self::Before(offset) => vec![(offset, fire)],
            Self::Around(start, end) => vec![(start, format!("{{ {fire}")), (end, " }".into())],
            Self::Unmeasured | Self::Irrelevant => Vec::new(),
        }
    }
}

/// The parts of a file. A line belongs to the smallest one around its start.
struct Parts(Vec<(Range<usize>, Site)>);

impl Parts {
    fn function(
        &mut self,
        whole: &impl Spanned,
        attributes: &[Attribute],
        signature: &Signature,
        block: &Block,
    ) {
        let site = match () {
            () if is_test(attributes) => Site::Irrelevant,
            () if signature.constness.is_some() => Site::Unmeasured,
            () => {
                self.visit_block(block);
                let end = block.brace_token.span.close().byte_range().start;
                Site::Before(block.stmts.first().map_or(end, |first| bytes(first).start))
            }
        };
        self.0.push((bytes(whole), site));
    }
}

impl Visit<'_> for Parts {
    visit_only_run_time_code!();

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if is_test(&item.attrs) {
            self.0.push((bytes(item), Site::Irrelevant));
        } else {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.0.push((bytes(item), Site::Irrelevant));
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let range = bytes(statement);
        visit::visit_stmt(self, statement);
        // The probe would fire even where the statement is not compiled.
        let conditional =
            statement.span().source_text().is_some_and(|text| text.starts_with("#[cfg"));
        let site = match statement {
            Stmt::Item(_) => Site::Unmeasured,
            _ if conditional => Site::Unmeasured,
            _ => Site::Before(range.start),
        };
        self.0.push((range, site));
    }

    fn visit_arm(&mut self, arm: &Arm) {
        visit::visit_arm(self, arm);
        let body = bytes(&arm.body);
        self.0.push((bytes(arm), Site::Around(body.start, body.end)));
    }
}
