//! Prints `docs/found.md` from the known findings. `scripts/refresh-found` runs it.

use std::path::Path;

use naga_parity_emitters::fixes;
use naga_parity_triage::{Known, KnownFindings};

/// The worst first, each with its heading.
const HARMS: [(&str, &str); 6] = [
    ("wrong-result", "Wrong results"),
    ("panic", "Panics"),
    ("invalid-output", "Invalid output"),
    ("refusal", "Valid input refused"),
    ("acceptance", "Invalid input accepted"),
    ("diagnostic", "Errors without a place"),
];
/// The easiest to meet first.
const REACHES: [(&str, &str); 5] = [
    ("wgsl", "standard WGSL"),
    ("glsl", "GLSL"),
    ("spirv", "SPIR-V"),
    ("extension", "an extension or option"),
    ("ir", "IR only"),
];

fn main() {
    let all = KnownFindings::shipped();
    let (of_naga, of_tools): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.toolchain().is_none());
    let bugs: Vec<_> = of_naga.iter().copied().filter(|it| it.same_bug_as.is_none()).collect();
    let patched = bugs.iter().filter(|it| it.patch.is_some()).count();
    let has_finding = |name| of_naga.iter().any(|it| it.patch.as_deref() == Some(name));
    let without_finding: Vec<_> = fixes().filter(|&(_, name, _)| !has_finding(name)).collect();
    println!(
        "# Bugs found

[`reports/known`](../reports/known) holds {} findings in naga 31.0.1, which are {} bugs. {patched} of those have
[a patch](fixes.md), and so have [{} more bugs](#bugs-that-only-their-patches-show). It also holds {} faults of Dawn, DXC, lavapipe, llvmpipe and spirv-val. All are model-labelled, and none has been filed.

The bugs are ranked by harm, and then by how easy they are to meet. Each folder has a reproducer, and its `finding.toml` has the
cause, the place in naga, what is expected and the releases in which the reproducer fails. A report is a README that can be pasted into an issue. Bugs of MSL were seen
only on [the stand-in](msl-stand-in.md). A bug with no upstream link may still have a thread, so search before you file it.

`scripts/refresh-found` writes this page and the reports.",
        of_naga.len(),
        bugs.len(),
        without_finding.len(),
        of_tools.len(),
    );
    for (harm, heading) in HARMS {
        println!("\n## {heading}\n\n| bug | reached from | links |\n| --- | --- | --- |");
        for (reach, from) in REACHES {
            let ranks_here = |it: &&&Known| {
                (it.harm.as_deref(), it.reach.as_deref()) == (Some(harm), Some(reach))
            };
            for bug in bugs.iter().filter(ranks_here) {
                let symptoms =
                    of_naga.iter().filter(|it| it.same_bug_as.as_ref() == Some(&bug.name));
                let reports = [bug].into_iter().chain(symptoms).filter_map(|it| report(it));
                let patch = fixes().find(|&(_, name, _)| bug.patch.as_deref() == Some(name));
                let patch = patch.map(|(number, name, _)| {
                    format!("[patch](../harness/fixed/patches/{number}-{name}.patch)")
                });
                let upstream = bug.upstream.as_ref().map(|url| format!("[upstream]({url})"));
                let links = Vec::from_iter(reports.chain(patch).chain(upstream)).join(", ");
                let title = bug.title.replace('|', "\\|");
                println!("| [{title}](../reports/known/{}) | {from} | {links} |", bug.name);
            }
        }
    }
    println!(
        "
## Bugs that only their patches show

No check shows these with unmodified naga on both sides, so they have no known finding.
Each patch gives the cause and a test.
"
    );
    for (number, name, _) in without_finding {
        println!("- [`{name}`](../harness/fixed/patches/{number}-{name}.patch)");
    }
}

fn report(known: &Known) -> Option<String> {
    let path = format!("reports/known/{}/README.md", known.name);
    let exists = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&path).exists();
    exists.then(|| format!("[report](../{path})"))
}
