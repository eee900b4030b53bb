//! A report's README, written to be pasted into an upstream issue as it is.

use naga_parity_emitters::{BackEnd, Side, fixes};
use naga_parity_load::FrontEnd;
use naga_parity_pipeline::{Blame, Check, Finding, Kind, Role, Target, WITNESS};

use super::record::{CASE, Record, Report, output_language};
use super::setup::Setup;
use crate::Known;
use crate::markdown::{block, head, link, prose, table, text};

/// With these an issue stays well under GitHub's limit on its length.
const SHADER_LINES: usize = 200;
const OUTPUT_LINES: usize = 120;
const EVIDENCE_LINES: usize = 60;

const STAND_IN: &str = "The MSL stand-in is clang with a header that imitates Metal's library. \
                        It is no evidence of what Apple's compiler does.";
const DETOUR: &str = "naga-parity writes the shader out with naga and reads it back. A detour is a \
                      rewrite that steers round one fault. With the one named, the trip ends well.";

const WHOLE: &str = "This is the shader as it was written. The output and logs further down are \
                     those of its reduced form, `case.case`.";
const RETURNED: &str = "The shader itself does not show it. It was written as SPIR-V or GLSL, naga read \
                        that, and the module that came back does. What naga read is further down.";

impl Report {
    /// Its README as it would be written today.
    pub(crate) fn readme(&self, known: Option<&Known>) -> String {
        write(&self.record, &self.finding(), self.shader().as_deref(), known)
    }
}

pub(super) fn write(
    record: &Record,
    finding: &Finding,
    shader: Option<&str>,
    known: Option<&Known>,
) -> String {
    let sections = [
        opening(record, known),
        shader_section(record, shader),
        evidence_section(finding),
        commands_section(record),
        versions_section(record),
    ];
    sections.concat().join("\n\n") + "\n"
}

/// What a person found out about a known finding says more than its finding and its blame do.
fn opening(record: &Record, known: Option<&Known>) -> Vec<String> {
    let finding = &record.finding;
    let (title, message) = (text(&title(finding)), block("text", &finding.message));
    let mut parts = match known {
        None => vec![format!("# {title}"), message, text(&record.verdict())],
        Some(known) => {
            let upstream = known.upstream.iter().map(|url| format!("Upstream: {}", link(url)));
            let own = [format!("# {}", prose(&known.title)), prose(&known.why)];
            let facts = [
                ("Where, in naga 31.0.1", known.place.as_deref().map(prose)),
                ("Expected", known.expected.as_deref().map(prose)),
                ("Specification", known.specification.as_deref().map(link)),
                ("Seen in", known.releases.as_deref().map(text)),
                (
                    "Patch",
                    fixes().find(|it| known.patch.as_deref() == Some(it.1)).map(
                        |(number, name, _)| {
                            format!("`harness/fixed/patches/{number}-{name}.patch`")
                        },
                    ),
                ),
            ];
            let facts = facts
                .into_iter()
                .filter_map(|(what, fact)| Some(format!("- **{what}:** {}", fact?)));
            let facts = Some(Vec::from_iter(facts).join("\n")).filter(|list| !list.is_empty());
            own.into_iter()
                .chain(upstream)
                .chain(facts)
                .chain([format!("{title}:"), message])
                .collect()
        }
    };
    if finding.route.unwrap_or(finding.check).role() == Some(Role::StandIn) {
        parts.push(STAND_IN.to_owned());
    }
    if finding.route.is_some_and(Check::makes_a_trip) {
        parts.push(RETURNED.to_owned());
    }
    if finding.detour.is_some() && !finding.check.reads_text() {
        parts.push(DETOUR.to_owned());
    }
    if record.flaky {
        parts.push("**Flaky:** it did not happen every time that this case ran.".to_owned());
    }
    parts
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
    if record.whole_shader {
        parts.push(WHOLE.to_owned());
    }
    if let Some(shader) = shader {
        let language = record.shader_file().rsplit('.').next().unwrap_or_default();
        parts.push(block(language, &head(shader, SHADER_LINES)));
        let legends = [
            (" input", "`input` lines give the 32-bit words that a buffer starts with."),
            (" expect", "`expect` lines give those that it should end with."),
        ];
        let legend = legends.map(|(key, legend)| shader.contains(key).then_some(legend));
        let legend: Vec<_> = legend.into_iter().flatten().collect();
        parts.extend((!legend.is_empty()).then(|| legend.join(" ")));
    }
    parts
}

fn evidence_section(finding: &Finding) -> Vec<String> {
    let evidence = &finding.evidence;
    let mut parts = Vec::new();
    if !finding.values.is_empty() {
        let rows = finding.values.iter();
        let rows = rows.map(|v| [&v.path, &v.expected, &v.actual, &v.by].map(|cell| text(cell)));
        parts.push("## Values".to_owned());
        parts.push(table(["where", "expected", "actual", "computed by"], rows));
    }

    // Where both sides fail alike, one of them tells the story.
    let (output, side, other_side) = match finding.blame {
        Blame::Candidate => (&evidence.candidate, "-candidate", "-baseline"),
        _ => (&evidence.baseline, "-baseline", "-candidate"),
    };
    let mut shown = vec![finding.message.trim()];
    for (name, log) in &evidence.logs {
        if !shown.contains(&log.trim()) && !name.ends_with(other_side) {
            shown.push(log.trim());
            parts.extend(log_section(name.trim_end_matches(side), log));
        }
    }
    let sides_differ = matches!(finding.blame, Blame::Baseline | Blame::Candidate);
    match evidence.diff.as_deref().filter(|diff| !diff.is_empty()) {
        Some(diff) if sides_differ || finding.kind == Kind::TextDiff => {
            parts.push("## How the output changed".to_owned());
            parts.push(block("diff", &head(diff, EVIDENCE_LINES)));
        }
        _ => parts.extend(output.iter().flat_map(|output| {
            let code = block(output_language(finding.target), &head(output, OUTPUT_LINES));
            ["## What naga wrote".to_owned(), code]
        })),
    }
    parts
}

/// The log of a round trip is the text that the case travelled as.
fn log_section(name: &str, log: &str) -> [String; 2] {
    let (heading, language, lines) = match name {
        "roundtrip-wgsl" => ("What naga wrote".to_owned(), "wgsl", SHADER_LINES),
        "roundtrip-spv-in" => ("What the front end read".to_owned(), "spvasm", SHADER_LINES),
        "returned" => ("What came back".to_owned(), "wgsl", SHADER_LINES),
        WITNESS => ("What the front end read".to_owned(), "wgsl", SHADER_LINES),
        tool => (format!("Log of {}", text(tool)), "text", EVIDENCE_LINES),
    };
    [format!("## {heading}"), block(language, &head(log, lines))]
}

fn commands_section(record: &Record) -> Vec<String> {
    let finding = &record.finding;
    let mut parts = vec!["## How to see it".to_owned()];
    if let Some(commands) = &record.stock_commands {
        let build = if finding.blame == Blame::Candidate { "the candidate's" } else { "stock" };
        let file = record.shader_file();
        parts.push(format!("Save the shader as `{file}`. With {build} `naga-cli`:"));
        parts.push(block("sh", commands));
        if finding.kind == Kind::Mismatch || finding.check == Check::ExecMslOnCpu {
            parts.push("That shows the translation. naga-parity runs it too:".to_owned());
        } else {
            parts.push("Or with naga-parity:".to_owned());
        }
    } else if finding.route == Some(Check::Roundtrip)
        || finding.check == Check::Roundtrip && finding.target == Target::FrontEnd(FrontEnd::Spv)
    {
        parts.push("Save the SPIR-V as `trip.spvasm`. To see what naga makes of it:".to_owned());
        let assemble = "spirv-as --target-env spv1.3 trip.spvasm -o trip.spv";
        let output = match finding.target.back_end() {
            Some(BackEnd::Spv) => "spv",
            Some(BackEnd::Hlsl) => "hlsl",
            Some(BackEnd::Msl) => "metal",
            Some(BackEnd::Glsl) => "comp",
            None => "wgsl",
        };
        parts.push(block("sh", &format!("{assemble}\nnaga trip.spv out.{output}")));
        parts.push("naga-parity makes the whole trip from the shader:".to_owned());
    } else {
        parts.push("`naga-cli` cannot set this case up. With naga-parity:".to_owned());
    }
    let check = finding.route.filter(|&route| route != finding.check);
    let checks =
        check.map_or(finding.check.to_string(), |route| format!("{},{route}", finding.check));
    let file = record.reproducer.as_deref().unwrap_or(CASE);
    let words = ["check", file, "--checks", &checks, "--include-known"];
    parts.push(block("sh", &record.setup.command(&words)));
    parts
}

fn versions_section(record: &Record) -> Vec<String> {
    let parts = record.setup.parts();
    let told = parts.filter(|(part, _)| !(is_stock(record) && SIDES.contains(part)));
    let rows = told.map(|(part, version)| [text(part), text(version)]);
    vec!["## Versions".to_owned(), table(["part", "version"], rows)]
}

const SIDES: [&str; 2] = ["baseline", "candidate"];

/// Whether released naga shows it and the other emitter makes no difference, so that a reader need
/// not know of that one.
fn is_stock(record: &Record) -> bool {
    record.setup.baseline == Side::Legacy.to_string()
        && !matches!(record.finding.blame, Blame::Baseline | Blame::Candidate)
}

/// What is wrong, in a few words.
pub(crate) fn title(finding: &Finding) -> String {
    let part = finding.target.title();
    let tool = finding.tool.as_deref().unwrap_or("a tool");
    let what = match finding.kind {
        Kind::Panic => format!("The {part} panics"),
        Kind::EmitError => format!("The {part} refuses a valid module"),
        Kind::TextDiff => format!("The output of the {part} has changed"),
        Kind::RefusedValid => format!("The {part} refuses a valid shader"),
        Kind::AcceptedInvalid => format!("The {part} accepts an invalid shader"),
        Kind::Invalid if finding.check.reads_text() => {
            format!("An error of the {part} has no span")
        }
        Kind::Invalid if finding.tool.is_none() => format!("The output of the {part} is invalid"),
        Kind::Invalid if finding.check == Check::ExecHlslOnVulkan => {
            format!("The output of the {part} is rejected on its way through DXC to {tool}")
        }
        Kind::Invalid => format!("{tool} rejects the output of the {part}"),
        Kind::Mismatch => format!("A shader computes a wrong result after the {part}"),
        Kind::Timeout => format!("{tool} hangs on a case for the {part}"),
        Kind::Crash => format!("{tool} dies on a case for the {part}"),
    };
    match (finding.check, finding.route) {
        (_, Some(Check::Roundtrip)) => format!("{what}, after a round trip through SPIR-V"),
        (Check::Roundtrip, _) => format!("{what}, in a round trip"),
        _ => what,
    }
}

impl Record {
    /// Whose fault it is, in a sentence.
    pub(crate) fn verdict(&self) -> String {
        let Setup { baseline, candidate, naga, .. } = &self.setup;
        match self.finding.blame {
            Blame::Both if is_stock(self) => format!("It is a bug in naga {naga}, as released."),
            Blame::Candidate => format!("It happens with {candidate}, and not with {baseline}."),
            Blame::Baseline => format!("It happens with {baseline}, and not with {candidate}."),
            Blame::Both if baseline == candidate => {
                format!("It is a bug in naga, with {baseline}.")
            }
            Blame::Both => format!("It is a bug in naga, with both {baseline} and {candidate}."),
            Blame::Toolchain => "The compiler or driver is at fault, and not naga.".to_owned(),
            Blame::Undecided if self.finding.sides_differ => {
                format!("{baseline} and {candidate} fail in different ways.")
            }
            Blame::Undecided => "No second toolchain has decided whose fault it is.".to_owned(),
        }
    }
}
