//! The known findings that ship inside the program.

use std::collections::BTreeSet;
use std::io::Write;

use naga_parity_triage::KnownFindings;
use naga_smith::Fence;

use crate::program::{Scratch, checkout};

fn shipped() -> KnownFindings {
    KnownFindings::load(Scratch::new().path("reports")).unwrap()
}

#[test]
fn each_still_reproduces() {
    let ended = Scratch::new().run("triage verify");
    assert_eq!(ended.stdout.lines().count(), shipped().iter().count(), "{}", ended.stderr);
    let (skipped, judged): (Vec<_>, Vec<_>) =
        ended.stdout.lines().partition(|line| line.starts_with("SKIPPED"));
    // The test harness would hide `eprintln!` of a test that passes.
    skipped.iter().for_each(|line| writeln!(std::io::stderr(), "known finding {line}").unwrap());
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
fn one_that_no_longer_happens_is_announced_as_fixed() {
    let scratch = Scratch::new();
    let manifest = "format = 1\ntitle = 'Gone'\n[match]\ncheck = 'emit'\nmessage = 'not cached'";
    scratch.write("reports/known/gone/finding.toml", manifest);
    scratch.write("reports/known/gone/case.wgsl", "@compute @workgroup_size(1) fn main() {}");
    let ended = scratch.run("triage verify gone");
    assert!(ended.stdout.starts_with("FIXED      gone"), "{ended:?}");
}
