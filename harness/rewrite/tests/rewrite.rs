//! Builds and runs small crates with probes and mutants.

use std::fs;
use std::path::Path;
use std::process::Command;

use naga_parity_rewrite::{Crate, MUTANT_VARIABLE, add_probes, mutants_of, plant};
use tempfile::TempDir;

const SIGN: &str = r#"#![no_std]
const LIMIT: i32 = 100;

pub fn sign(x: i32) -> &'static str {
    // Most are positive.
    if x > LIMIT {
        return "huge";
    }
    match x.signum() {
        1 => "plus",
        -1 => "minus",
        _ => {
            "zero"
        }
    }
}

#[test]
fn one() {
    assert_eq!(sign(1), "plus");
}
"#;

fn put(root: &Path, name: &str, text: &str) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), text).unwrap();
}

/// A crate that takes its edition and a dependency from its workspace, as naga does.
fn member(source: &str) -> (TempDir, Crate) {
    let workspace = tempfile::tempdir().unwrap();
    let put = |name, text| put(workspace.path(), name, text);
    put(
        "Cargo.toml",
        "[workspace]\nmembers = ['naga', 'a', 'b']\npackage.edition = '2021'\ndependencies.a.path = 'a'",
    );
    put(
        "naga/Cargo.toml",
        "[package]\nname = 'naga'\nedition.workspace = true\n[dependencies]\na.workspace = true\nb.path = '../b'",
    );
    put("a/Cargo.toml", "[package]\nname = 'a'\nedition = '2021'");
    put("b/Cargo.toml", "[package]\nname = 'b'\nedition = '2021'");
    [("a/src/lib.rs", ""), ("b/src/lib.rs", ""), ("naga/src/lib.rs", source)]
        .into_iter()
        .for_each(|(name, text)| put(name, text));
    let read = Crate::read(&workspace.path().join("naga")).unwrap();
    (workspace, read)
}

/// Builds a program that prints `value`, and gives what it prints with each of these mutants.
fn printed(source: &Crate, value: &str, mutants: &[String]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    source.write(&folder.path().join("copy")).unwrap();
    put(
        folder.path(),
        "user/Cargo.toml",
        "[workspace]\n[package]\nname = 'user'\nedition = '2021'\n[dependencies]\nnaga.path = '../copy'",
    );
    put(folder.path(), "user/src/main.rs", &format!("fn main() {{ print!(\"{{:?}}\", {value}) }}"));
    let run = |mutant: &String| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["run", "--offline", "--target-dir=target"])
            .current_dir(folder.path().join("user"));
        let output = cargo.env(MUTANT_VARIABLE, mutant).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    mutants.iter().map(run).collect()
}

fn changed(edited: &str) -> Vec<(usize, Option<usize>)> {
    let lines = add_probes(&member(SIGN).1, &mut member(edited).1);
    lines.into_iter().map(|it| (it.line, it.probe)).collect()
}

#[test]
fn a_probe_fires_only_when_its_line_runs() {
    let edited = SIGN.replace("huge", "big").replace("minus", "less").replace("zero", "none");
    let (_workspace, mut candidate) = member(&edited);
    let lines = add_probes(&member(SIGN).1, &mut candidate);
    assert_eq!(
        Vec::from_iter(lines.iter().map(|it| (it.line, it.probe, &it.approach[..]))),
        [(7, Some(0), &[1, 1][..]), (11, Some(2), &[3, 1]), (13, Some(4), &[5, 3, 1])]
    );
    let fired =
        "[1, 101, -1, 0].map(|x| (naga::sign(x), Vec::from_iter(naga::parity_probes::take())))";
    let expected =
        r#"[("plus", [1, 3]), ("big", [0, 1]), ("less", [1, 2, 3]), ("none", [1, 3, 4, 5])]"#;
    assert_eq!(printed(&candidate, fired, &[String::new()]), [expected]);
}

#[test]
fn comments_tests_and_the_way_a_file_is_saved_are_no_change() {
    let edited = SIGN
        .replace("// Most", "// Few")
        .replace("pub fn", "/// A word.\npub fn")
        .replace("sign(1)", "sign(2)");
    assert_eq!(
        changed(&format!("\u{feff}{}", edited.replace('\n', "\r\n").replace("    ", "\t"))),
        []
    );
}

#[test]
fn a_constant_has_no_probe_and_a_removal_counts_for_the_next_line() {
    assert_eq!(changed(&SIGN.replace("100", "99")), [(2, None)]);
    assert_eq!(changed(&SIGN.replace("        1 => \"plus\",\n", "")), [(10, Some(0))]);
}

#[test]
fn one_build_serves_every_mutant() {
    let (_workspace, mut source) = member(SIGN);
    let mut mutants = mutants_of(&source);
    mutants.retain(|it| !it.what.contains("negated"));
    let described = Vec::from_iter(mutants.iter().map(|it| (it.line, it.what.as_str())));
    let expected = [
        (6, "`>` becomes `>=`"),
        (10, r#"`"plus"` becomes `"minus"`"#),
        (11, r#"`"minus"` becomes `"zero"`"#),
        (13, r#"`"zero"` becomes `"plus"`"#),
    ];
    assert_eq!(described, expected);
    plant(&mut source, &mutants);
    let signs = printed(
        &source,
        "[100, -1, 0].map(naga::sign).join(\" \")",
        &["", "0", "1", "2", "3"].map(String::from),
    );
    let expected = [
        "plus minus zero",
        "huge minus zero",
        "minus minus zero",
        "plus zero zero",
        "plus minus plus",
    ];
    assert_eq!(signs, expected.map(|it| format!("{it:?}")));
}
