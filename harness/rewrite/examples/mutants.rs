//! Makes a naga that holds mutants, drawn by a seed, and lists them. `scripts/bench mutants` runs it.
//!
//!     mutants NAGA FOLDER SEED COUNT
//!
//! A line of the list has the mutant's number, its part of naga, its place and what it does.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::process::Command;

use naga_parity_rewrite::{Crate, Mutant, mutants_of, plant};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const PARTS: [(&str, &str); 7] = [
    ("src/back/spv/", "spv"),
    ("src/back/hlsl/", "hlsl"),
    ("src/back/msl/", "msl"),
    ("src/back/glsl/", "glsl"),
    ("src/front/wgsl/", "wgsl-in"),
    ("src/proc/constant_evaluator", "constants"),
    ("src/back/pipeline_constants", "overrides"),
];

fn part(mutant: &Mutant) -> Option<&'static str> {
    PARTS.iter().find(|(folder, _)| mutant.file.starts_with(folder)).map(|&(_, part)| part)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [naga, folder, seed, count] = &arguments[..] else {
        return Err("usage: mutants NAGA FOLDER SEED COUNT".into());
    };
    let (sound, folder) = (Crate::read(naga.as_ref())?, Path::new(folder));
    let (seed, count) = (seed.parse()?, count.parse::<usize>()?);
    let mut all = mutants_of(&sound);
    all.retain(|mutant| part(mutant).is_some());
    all.sort_by_cached_key(|mutant| xxh3_64_with_seed(format!("{mutant:?}").as_bytes(), seed));
    eprintln!("{} mutants to draw from", all.len());

    // With spares, a build or two finds all that do not compile.
    let mut drawn = Vec::<Mutant>::new();
    for mutant in all {
        if drawn.len() < count * 3 / 2 + 5 && !drawn.iter().any(|it| it.clashes_with(&mutant)) {
            drawn.push(mutant);
        }
    }
    loop {
        let mut planted = sound.clone();
        plant(&mut planted, &drawn);
        planted.write(folder)?;
        let blamed = blamed_by_the_compiler(folder, &drawn)?;
        match (blamed.is_empty(), drawn.len().checked_sub(count)) {
            (false, _) => blamed.into_iter().rev().for_each(|number| drop(drawn.remove(number))),
            (true, Some(_)) => break,
            (true, None) => return Err("too few of the mutants compile".into()),
        }
    }
    for (number, mutant @ Mutant { file, line, what, .. }) in drawn[..count].iter().enumerate() {
        println!("{number}\t{}\t{file}:{line}\t{what}", part(mutant).unwrap_or_default());
    }
    Ok(())
}

/// For each error, the mutant that starts nearest to it.
fn blamed_by_the_compiler(
    folder: &Path,
    drawn: &[Mutant],
) -> Result<BTreeSet<usize>, Box<dyn Error>> {
    let features = "--features=wgsl-in,spv-in,wgsl-out,spv-out,hlsl-out,msl-out,glsl-out";
    let mut cargo = Command::new("cargo");
    cargo.args([
        "rustc",
        "--profile=check",
        "--message-format=json",
        features,
        "--",
        "--cap-lints=allow",
    ]);
    let output = cargo.current_dir(folder).env("CARGO_TARGET_DIR", "../target").output()?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let blame = |error: &Value| {
        let mut span = error["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
        while span["expansion"].is_object() {
            span = &span["expansion"]["span"];
        }
        let (file, line) = (span["file_name"].as_str()?, span["line_start"].as_u64()? as usize);
        let in_file = drawn.iter().enumerate().filter(|(_, it)| file.ends_with(&it.file));
        in_file.min_by_key(|(_, it)| it.line.abs_diff(line)).map(|(number, _)| number)
    };
    let errors = messages.flatten().filter(|it| it["message"]["level"] == "error");
    let blamed = BTreeSet::from_iter(errors.filter_map(|it| blame(&it["message"])));
    if blamed.is_empty() && !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(blamed)
}
