//! Writes the header that gives a shader the inputs and options of a case.

use std::collections::BTreeMap;

use naga::ResourceBinding;
use naga_case::{Case, Dispatch, Draw, Resource, Sampler, Texture};

use super::draw::{write_layout, write_settings};
use super::keys::{ADDRESSES, COMPARES, INPUT, OUTPUT};
use crate::words;
use crate::{Claim, Subject};

const WORDS_PER_LINE: usize = 32;

/// `overrides` and `entry_points` are the case's, under the names that the shader gives them.
pub fn write(
    subject: &Subject,
    overrides: &BTreeMap<String, f64>,
    entry_points: &[String],
) -> String {
    let mut lines = Vec::new();
    lines.extend(subject.feature.iter().map(|feature| format!("feature: {feature}")));
    lines.extend(subject.spelling.map(|seed| format!("spelling: {seed}")));
    lines.extend(options(&subject.case).map(|options| format!("options: {options}")));
    lines.extend(overrides.iter().map(|(name, value)| format!("override {name}: {value}")));
    if let Some(dispatch) = &subject.case.dispatch {
        let ambiguous = subject.case.module.entry_points.len() > 1;
        let stages: Vec<_> =
            subject.case.executed_stages().into_iter().map(|it| &entry_points[it]).collect();
        lines.extend(stages.last().filter(|_| ambiguous).map(|name| format!("entry: {name}")));
        if let Some((draw, vertex_stage)) = subject.case.draw.as_ref().zip(stages.first()) {
            add_draw(&mut lines, draw, vertex_stage);
        }
        add_dispatch(&mut lines, dispatch);
    }
    for expectation in &subject.expected {
        let key = match expectation.at {
            Draw::DEPTH => "depths".into(),
            ResourceBinding { group: Draw::TARGETS, binding } => format!("pixels {binding}"),
            at => key("expect", at, OUTPUT),
        };
        add_words(&mut lines, &key, &expectation.words);
    }
    commented(&lines)
}

/// The header that says what a front end must make of a shader, given these overrides.
pub fn claim_header(claim: Option<&Claim>, overrides: &BTreeMap<String, f64>) -> String {
    let verdict = claim.map(|claim| match claim {
        Claim::Accepted => "verdict: accepted".into(),
        Claim::Refused(rule) => format!("verdict: refused, {rule}"),
    });
    let values = overrides.iter().map(|(name, value)| format!("override {name}: {value}"));
    commented(&Vec::from_iter(verdict.into_iter().chain(values)))
}

fn commented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("// {}\n", line.replace(['\n', '\r'], " "))).collect()
}

fn key(name: &str, at: ResourceBinding, bare: ResourceBinding) -> String {
    if at == bare { name.into() } else { format!("{name} {}.{}", at.group, at.binding) }
}

fn add_words(lines: &mut Vec<String>, key: &str, all: &[Option<u32>]) {
    let text = words::format(all);
    let tokens: Vec<_> = text.split_whitespace().collect();
    lines.extend(tokens.chunks(WORDS_PER_LINE).map(|line| format!("{key}: {}", line.join(" "))));
}

fn add_draw(lines: &mut Vec<String>, draw: &Draw, vertex_stage: &str) {
    lines.push(format!("draw: {}", write_settings(draw, vertex_stage)));
    for (number, buffer) in draw.buffers.iter().enumerate() {
        lines.push(format!("attributes {number}: {}", write_layout(&buffer.layout)));
        add_words(lines, &format!("vertices {number}"), &words::from_bytes(&buffer.bytes));
    }
}

fn add_dispatch(lines: &mut Vec<String>, dispatch: &Dispatch) {
    if let [x, y, z] = dispatch.workgroups
        && [x, y, z] != [1; 3]
    {
        lines.push(format!("workgroups: {x} {y} {z}"));
    }
    add_words(lines, "immediates", &words::from_bytes(&dispatch.immediates));
    for (&at, resource) in &dispatch.resources {
        let place = format!("{}.{}", at.group, at.binding);
        let bytes = match resource {
            Resource::Buffer(bytes) => bytes,
            Resource::Texture(Texture { format, size: [x, y, z], levels, samples, texels }) => {
                lines.push(format!(
                    "texture {place}: {format:?} {x}x{y}x{z} levels={levels} samples={samples}"
                ));
                texels
            }
            Resource::Sampler(Sampler { linear, address, compare }) => {
                let mut state = vec![if *linear { "linear" } else { "nearest" }];
                state.extend(
                    ADDRESSES.iter().filter(|(_, known)| known == address).map(|(name, _)| *name),
                );
                state.extend(
                    COMPARES
                        .iter()
                        .filter(|(_, known)| Some(*known) == *compare)
                        .map(|(name, _)| *name),
                );
                lines.push(format!("sampler {place}: {}", state.join(" ")));
                continue;
            }
        };
        add_words(lines, &key("input", at, INPUT), &words::from_bytes(bytes));
    }
}

/// The options that are not at their default, as RON.
fn options(case: &Case) -> Option<String> {
    let [text, default] = [case, &Case::default()].map(|case| {
        let both = ron::to_string(&case.options).ok().zip(ron::to_string(&case.glsl).ok());
        let (others, glsl) = both.expect("RON can write the options");
        format!("{},glsl:{glsl})", &others[..others.len() - 1])
    });
    changed_fields(&text, &default, &["spv", "hlsl", "msl", "glsl"])
}

/// The fields of a RON struct that differ from those of `default`; within `groups`, likewise.
fn changed_fields(text: &str, default: &str, groups: &[&str]) -> Option<String> {
    let changed = fields(text).zip(fields(default)).filter(|(field, default)| field != default);
    let changed = changed.filter_map(|(field, default)| {
        let ((name, value), (_, default)) = (field.split_once(':')?, default.split_once(':')?);
        let value = if groups.contains(&name) {
            changed_fields(value, default, &[])?
        } else {
            value.into()
        };
        Some(format!("{name}: {value}"))
    });
    let changed: Vec<_> = changed.collect();
    (!changed.is_empty()).then(|| format!("({})", changed.join(", ")))
}

/// Splits `(a:1,b:(2,3))` at its outermost commas.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text[1..text.len() - 1].split(move |c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == ',' && depth == 0
    })
}
