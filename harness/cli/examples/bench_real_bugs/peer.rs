//! Programs from another generator.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};
use naga_parity_load::{Language, Source};

/// Runs `command` with `seed`. `None` if it refuses that seed.
pub fn generate(command: &[OsString], seed: u64) -> Result<Option<Source>> {
    let output = Command::new(&command[0]).args(&command[1..]).arg(seed.to_string()).output();
    let output = output.with_context(|| format!("cannot run {}", command[0].display()))?;
    if !output.status.success() {
        return Ok(None);
    }
    let text = String::from_utf8(output.stdout)?;
    Ok(Some(Source { language: Language::Wgsl, text: header(&text)? + &text }))
}

/// wgslsmith's first line has the bytes of each input, as `// {"0:1":[7,0,0,0]}`.
fn header(text: &str) -> Result<String> {
    let line = text.lines().next().unwrap_or_default().trim_start_matches('/');
    let inputs: BTreeMap<String, Vec<u8>> =
        serde_json::from_str(line).context("the peer's first line does not list its inputs")?;
    let line = |(binding, bytes): (&String, &Vec<u8>)| {
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).to_string());
        format!("// input {}: {}\n", binding.replace(':', "."), Vec::from_iter(words).join(" "))
    };
    Ok(inputs.iter().map(line).collect())
}
