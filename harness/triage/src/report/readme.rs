//! A report's README, written to be pasted into an upstream issue as it is.

use std::path::Path;

use naga_parity_pipeline::{Blame, Finding, Kind, Settings, Target};

use super::{Record, Setup, Symptom};
use crate::markdown::{block, head, table, text};

/// With these an issue stays well under GitHub's limit on its length.
const SHADER_LINES: usize = 200;
const EVIDENCE_LINES: usize = 60;

pub(super) fn write(
    record: &Record,
    finding: &Finding,
    shader: Option<&str>,
    stock_commands: Option<&str>,
) -> String {
    let mut parts = vec![
        format!("# {}", text(&record.finding.title())),
        block("text", &finding.message),
        text(&record.verdict()),
    ];
    if record.flaky {
        parts.push("**Flaky:** it did not happen every time that this case ran.".to_owned());
    }
    parts.extend(shader_section(record, shader));
    parts.extend(evidence_section(finding));

    parts.push("## How to see it".to_owned());
    if let Some(commands) = stock_commands {
        let build = if finding.blame == Blame::Candidate { "the candidate's" } else { "stock" };
        let file = record.shader_file();
        parts.push(format!("Save the shader as `{file}`. With {build} `naga-cli`:"));
        parts.push(block("sh", commands));
        if finding.kind == Kind::Mismatch {
            parts.push("That shows the translation. naga-parity runs it too:".to_owned());
        } else {
            parts.push("Or with naga-parity:".to_owned());
        }
    } else {
        parts.push("`naga-cli` cannot set this case up. With naga-parity:".to_owned());
    }
    let check = finding.route.filter(|&route| route != finding.check);
    let checks =
        check.map_or(finding.check.to_string(), |route| format!("{},{route}", finding.check));
    let file = record.reproducer.as_deref().unwrap_or(super::CASE);
    let words = ["check", file, "--checks", &checks, "--include-known"];
    parts.push(block("sh", &record.setup.command(&words)));

    parts.push("## Versions".to_owned());
    let versions = record.setup.parts().map(|(part, version)| [text(part), text(version)]);
    parts.push(table(["part", "version"], versions));
    parts.join("\n\n") + "\n"
}

fn shader_section(record: &Record, shader: Option<&str>) -> Vec<String> {
    let mut parts = vec!["## Shader".to_owned()];
    if record.reproducer.is_none() {
        let view = match shader {
            Some(_) => "The WGSL below is a view of it, and does not give the finding.",
            None => "There is no WGSL for it.",
        };
        parts.push(format!("**IR only.** The exact module is in `case.case`: attach it. {view}"));
    }
    if let Some(shader) = shader {
        let language = record.shader_file().rsplit('.').next().unwrap_or_default();
        parts.push(block(language, &head(shader, SHADER_LINES)));
        if shader.contains(" input") {
            let legend = "`input` lines give the 32-bit words that a buffer starts with.";
            parts.push(legend.to_owned());
        }
    }
    parts
}

fn evidence_section(finding: &Finding) -> Vec<String> {
    let evidence = &finding.evidence;
    let mut parts = Vec::new();
    if !evidence.values.is_empty() {
        let rows = evidence.values.iter();
        let rows = rows.map(|v| [&v.path, &v.expected, &v.actual, &v.by].map(|cell| text(cell)));
        parts.push("## Values".to_owned());
        parts.push(table(["where", "expected", "actual", "computed by"], rows));
    }
    if let Some(diff) = evidence.diff.as_deref().filter(|diff| !diff.is_empty()) {
        parts.push("## From the baseline's output to the candidate's".to_owned());
        parts.push(block("diff", &head(diff, EVIDENCE_LINES)));
    }
    let mut shown = vec![finding.message.trim()];
    for (name, log) in &evidence.logs {
        if !shown.contains(&log.trim()) {
            shown.push(log.trim());
            parts.push(format!("## Log of {}", text(name)));
            parts.push(block("text", &head(log, EVIDENCE_LINES)));
        }
    }
    parts
}

impl Symptom {
    /// What is wrong, in a few words.
    pub(crate) fn title(&self) -> String {
        let part = match self.target {
            Target::Spv => "SPIR-V back end",
            Target::Hlsl => "HLSL back end",
            Target::Msl => "MSL back end",
            Target::Wgsl => "WGSL back end",
            Target::WgslIn => "WGSL front end",
            Target::SpvIn => "SPIR-V front end",
            Target::GlslIn => "GLSL front end",
            Target::Ir => "handling of IR",
        };
        let tool = self.tool.as_deref().unwrap_or("a tool");
        match self.kind {
            Kind::Panic => format!("The {part} panics"),
            Kind::EmitError => format!("The {part} refuses a valid module"),
            Kind::TextDiff => format!("The output of the {part} has changed"),
            Kind::Invalid if self.tool.is_none() => format!("The output of the {part} is invalid"),
            Kind::Invalid => format!("{tool} rejects the output of the {part}"),
            Kind::Mismatch => format!("A shader computes a wrong result after the {part}"),
            Kind::Timeout => format!("{tool} hangs on a case for the {part}"),
            Kind::Crash => format!("{tool} dies on a case for the {part}"),
        }
    }
}

impl Record {
    /// Whose fault it is, in a sentence.
    pub(crate) fn verdict(&self) -> String {
        let Setup { baseline, candidate, .. } = &self.setup;
        match self.finding.blame {
            Blame::Candidate => format!("It happens with {candidate}, and not with {baseline}."),
            Blame::Baseline => format!("It happens with {baseline}, and not with {candidate}."),
            Blame::Both => format!("It is a bug in naga, with both {baseline} and {candidate}."),
            Blame::Toolchain => "The compiler or driver is at fault, and not naga.".to_owned(),
            Blame::Undecided => "No second toolchain has decided whose fault it is.".to_owned(),
        }
    }
}

impl Setup {
    /// A `naga-parity` command, quoted for a POSIX shell, that uses these emitters.
    pub(crate) fn command(&self, words: &[&str]) -> String {
        command(words, &self.baseline, &self.candidate)
    }
}

fn command(words: &[&str], baseline: &str, candidate: &str) -> String {
    let usual = Settings::new("");
    let mut words = [&["naga-parity"], words].concat();
    if baseline != usual.baseline.to_string() {
        words.extend(["--baseline", baseline]);
    }
    if candidate != usual.candidate.to_string() {
        words.extend(["--candidate", candidate]);
    }
    let quoted = words.into_iter().map(|word| match word.replace(char::is_control, " ") {
        list if list.split(',').all(crate::files::is_plain_name) => list,
        word => shlex::try_quote(&word).unwrap_or_default().into_owned(),
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// The command that replays `report` with the emitters of `settings`.
pub fn replay_command(report: &Path, settings: &Settings) -> String {
    let words = ["replay", &report.to_string_lossy()];
    command(&words, &settings.baseline.to_string(), &settings.candidate.to_string())
}
