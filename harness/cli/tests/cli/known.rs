//! The known findings that ship inside the program.

use std::collections::BTreeSet;
use std::io::Write;

use naga_parity_emitters::Side;
use naga_parity_pipeline::{Blame, Depth, Finding, Pipeline, Settings};
use naga_parity_triage::KnownFindings;
use naga_smith::Fence;

use crate::program::{PROGRAM, Scratch, checkout};

fn shipped() -> KnownFindings {
    KnownFindings::load(Scratch::new().path("reports")).unwrap()
}

#[test]
fn each_still_reproduces() {
    let ended = Scratch::new().run("triage verify");
    assert_eq!(ended.stdout.lines().count(), shipped().iter().count(), "{}", ended.stderr);
    // Which faults a toolchain has depends on the version that is installed.
    let is_elsewhere = |line: &&str| line.starts_with("SKIPPED") || line.starts_with("ABSENT");
    let (elsewhere, judged): (Vec<_>, Vec<_>) = ended.stdout.lines().partition(is_elsewhere);
    // The test harness would hide `eprintln!` of a test that passes.
    elsewhere.iter().for_each(|line| writeln!(std::io::stderr(), "known finding {line}").unwrap());
    let changed: Vec<_> = judged.iter().filter(|line| !line.starts_with("reproduces")).collect();
    assert!(changed.is_empty(), "{changed:#?}");
    assert!(judged.iter().any(|line| line.ends_with("7696-workgroup-array-stride")));
}

#[test]
fn every_folder_is_shipped_and_says_why() {
    let folders = std::fs::read_dir(checkout("reports/known")).unwrap();
    let folders: BTreeSet<_> =
        folders.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let shipped = shipped();
    assert_eq!(folders, shipped.iter().map(|known| known.name.clone()).collect());
    shipped.iter().for_each(|known| assert!(!known.why.is_empty(), "{}", known.name));
}

#[test]
fn fences_and_known_findings_name_each_other() {
    let shipped = shipped();
    let named: BTreeSet<_> = shipped.iter().filter_map(|known| known.fence.as_deref()).collect();
    let fences: BTreeSet<_> = Fence::ALL.iter().map(|fence| fence.name()).collect();
    let nothing: [&&str; 0] = [];
    assert_eq!(Vec::from_iter(named.difference(&fences)), nothing, "these fences do not exist");
    assert_eq!(
        Vec::from_iter(fences.difference(&named)),
        nothing,
        "no known finding explains these"
    );
}

#[test]
fn one_that_no_longer_happens_is_fixed_unless_it_is_a_toolchains() {
    let scratch = Scratch::new();
    let manifest = "format = 1\ntitle = 'Gone'\n[match]\ncheck = 'emit'\nmessage = 'not cached'";
    for (name, word) in [("gone", "FIXED"), ("dxcish", "FIXED"), ("dxc-gone", "ABSENT")] {
        scratch.write(&format!("reports/known/{name}/finding.toml"), manifest);
        let shader = "@compute @workgroup_size(1) fn main() {}";
        scratch.write(&format!("reports/known/{name}/case.wgsl"), shader);
        let ended = scratch.run(&format!("triage verify {name} --time 1s"));
        assert!(ended.stdout.starts_with(&format!("{word:<10} {name}")), "{ended:?}");
    }
}

#[test]
fn each_report_that_is_ready_to_file_is_listed_and_shows_its_reproducer() {
    let listed = std::fs::read_to_string(checkout("docs/found.md")).unwrap();
    for known in shipped().iter() {
        let folder = format!("reports/known/{}", known.name);
        let read = |name| std::fs::read_to_string(checkout(&format!("{folder}/{name}"))).ok();
        let readme = read("README.md");
        assert_eq!(readme.is_some(), listed.contains(&format!("{folder}/README.md")), "{folder}");
        if let Some((readme, shader)) = readme.zip(read("case.wgsl")) {
            assert!(readme.contains(shader.trim_end()), "the README in {folder} is stale");
        }
    }
}

#[test]
fn none_excuses_what_the_candidate_alone_gets_wrong() {
    let (shipped, mut tried) = (shipped(), 0);
    let mut pipeline = Pipeline::new(Settings::new(PROGRAM));
    pipeline.set_sides(&Side::Legacy, &Side::Legacy);
    for known in shipped.iter() {
        let (subject, (checks, back_ends)) = (known.subject(&mut pipeline).unwrap(), known.scope());
        // It waits for its time limit, and its rule takes the same way as any other.
        if known.name == "dxc-array-copied-to-itself" {
            continue;
        }
        let verdict = pipeline.judge_by(&subject, &checks, &back_ends, Depth::Explain).unwrap();
        for shared in
            verdict.findings.iter().filter(|it| shipped.matching(it, &subject, true).is_some())
        {
            let own = Finding { blame: Blame::Candidate, ..shared.clone() };
            let of_route =
                Finding { check: own.route.unwrap_or(own.check), route: None, ..own.clone() };
            for (finding, reduced) in [(&own, true), (&own, false), (&of_route, true)] {
                let excuse = shipped.matching(finding, &subject, reduced).map(|it| &it.name);
                assert_eq!(excuse, None, "{}", known.name);
            }
            tried += 1;
        }
    }
    let with_tools = if cfg!(target_os = "linux") { shipped.iter().count() * 3 / 4 } else { 1 };
    assert!(tried >= with_tools, "{tried}");
}

#[test]
fn each_bug_of_naga_says_where_it_is_and_is_ranked() {
    let (shipped, listed) =
        (shipped(), std::fs::read_to_string(checkout("docs/found.md")).unwrap());
    for known in shipped.iter().filter(|known| known.toolchain().is_none()) {
        let name = known.same_bug_as.as_ref().unwrap_or(&known.name);
        let bug = shipped.get(name).unwrap_or_else(|| panic!("there is no {name}"));
        assert!(bug.place.is_some() && bug.expected.is_some(), "{name}");
        assert!(
            listed.contains(&format!("(../reports/known/{name})")),
            "{name} is not in docs/found.md"
        );
    }
}
