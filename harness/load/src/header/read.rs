//! Reads a header.

use std::collections::BTreeMap;

use naga::ResourceBinding;
use naga_case::{Draw, Sampler, Texture};
use ron::extensions::Extensions;

use super::comments::{Place, comments};
use super::draw;
use super::keys::{ADDRESSES, COMPARES, Header, INPUT, OUTPUT};
use super::line::{Line, Meant, functions, is_words, meant};
use crate::words;
use crate::{Claim, Language};

/// The keys whose lines add up. Any other may say a thing only once.
const ADDING: [&str; 6] = ["input", "expect", "immediates", "vertices", "pixels", "depths"];

pub fn parse(text: &str, language: Language) -> Result<Header, String> {
    let (mut header, mut said) = (Header::default(), BTreeMap::new());
    let (mut last_words, functions) = (None, functions(text));
    for comment in comments(text, language) {
        let number = comment.line;
        let refusal = match meant(&comment, &functions) {
            Meant::Prose => match last_words {
                Some((line, key)) if line + 1 == number && is_words(comment.text) => {
                    format!("each line of words starts with its key: `{key}:`")
                }
                _ => continue,
            },
            Meant::Line(Line { key, .. }) | Meant::Slip(key) if comment.place != Place::Top => {
                return Err(format!(
                    "line {number}: `{key}:` must come before the first line of code"
                ));
            }
            Meant::Slip(key) => format!(
                "`{}` looks like a header line: start it with `{key}:`, or reword it",
                comment.text.chars().take(40).collect::<String>()
            ),
            Meant::Line(line) => {
                let adds = ADDING.contains(&line.key);
                last_words = adds.then_some((number, line.key));
                match said.insert((line.key, line.argument), line.value) {
                    Some(earlier) if !adds && earlier != line.value => {
                        format!("an earlier line gives this `{}` another value", line.key)
                    }
                    _ => match header.add(&line) {
                        Ok(()) => continue,
                        Err(error) => error,
                    },
                }
            }
        };
        return Err(format!("line {number} of the header: {refusal}"));
    }
    Ok(header)
}

impl Header {
    fn add(&mut self, line: &Line<'_>) -> Result<(), String> {
        let value = line.value;
        match (line.key, line.argument) {
            (key, _) if ADDING.contains(&key) && value.is_empty() => {
                return Err(format!("`{}:` has no words", line.key));
            }
            ("input", _) => {
                words::parse(value, self.inputs.entry(line.binding(Some(INPUT))?).or_default())?
            }
            ("expect", _) => {
                words::parse(value, self.expected.entry(line.binding(Some(OUTPUT))?).or_default())?
            }
            ("pixels", _) => {
                let binding = line.number().ok().filter(|&it| it < Draw::DEPTH.binding);
                let binding =
                    binding.ok_or("write the target as `pixels LOCATION:`, from 0 to 7")?;
                words::parse(
                    value,
                    self.expected.entry(ResourceBinding { binding, ..Draw::DEPTH }).or_default(),
                )?
            }
            ("depths", None) => words::parse(value, self.expected.entry(Draw::DEPTH).or_default())?,
            ("vertices", _) => {
                words::parse(value, self.draw.words.entry(line.number()?).or_default())?
            }
            ("attributes", _) => {
                _ = self.draw.layouts.insert(line.number()?, draw::read_layout(value)?)
            }
            ("draw", None) => self.draw.read_settings(value)?,
            ("texture", _) => _ = self.textures.insert(line.binding(None)?, texture(value)?),
            ("sampler", _) => _ = self.samplers.insert(line.binding(None)?, sampler(value)?),
            ("override", Some(name)) => {
                _ = self.overrides.insert(name.into(), override_value(value)?)
            }
            ("override", None) => return Err("write `override NAME: VALUE`".into()),
            ("immediates", None) => words::parse(value, self.immediates.get_or_insert_default())?,
            ("workgroups", None) => self.workgroups = Some(extent(value.split_whitespace())?),
            ("entry", None) => self.entry_point = Some(value.into()),
            ("feature", None) => self.feature = Some(value.into()),
            ("verdict", None) => self.claim = Some(claim(value)?),
            ("spelling", None) => {
                self.spelling =
                    Some(value.parse().map_err(|_| format!("`{value}` is not a seed of 32 bits"))?)
            }
            ("options", None) => {
                let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
                let wrong =
                    |error: ron::error::SpannedError| format!("in the options: {}", error.code);
                let (others, glsl) = without_glsl(value).unwrap_or((value.into(), "()"));
                self.options = ron.from_str(&others).map_err(wrong)?;
                self.glsl = ron.from_str(glsl).map_err(wrong)?;
            }
            (key, _) => return Err(format!("`{key}` takes nothing before its colon")),
        }
        Ok(())
    }
}

fn claim(text: &str) -> Result<Claim, String> {
    match text.split_once(',').map_or((text, ""), |(word, rule)| (word.trim(), rule.trim())) {
        ("accepted", "") => Ok(Claim::Accepted),
        ("refused", "") => Ok(Claim::Refused("the one that its author has in mind".into())),
        ("refused", rule) => Ok(Claim::Refused(rule.into())),
        _ => {
            Err("write `verdict: accepted`, `verdict: refused` or `verdict: refused, RULE`".into())
        }
    }
}

/// The options without the group `glsl`, and that group, which a case keeps apart.
fn without_glsl(options: &str) -> Option<(String, &str)> {
    let (before, after) = options.split_once("glsl")?;
    let (group, mut depth) = (after.trim_start().strip_prefix(':')?.trim_start(), 0);
    let end = group.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ')' && depth == 0
    })?;
    let rest = group[end + 1..].trim_start();
    Some((format!("{before}{}", rest.strip_prefix(',').unwrap_or(rest)), &group[..=end]))
}

fn override_value(text: &str) -> Result<f64, String> {
    let boolean = text.parse::<bool>().ok().map(f64::from);
    boolean
        .or_else(|| text.parse().ok())
        .ok_or_else(|| format!("`{text}` is not a number, `true` or `false`"))
}

/// One to three positive numbers; the missing ones are 1.
fn extent<'a>(numbers: impl Iterator<Item = &'a str>) -> Result<[u32; 3], String> {
    let numbers: Option<Vec<u32>> =
        numbers.map(|text| text.parse().ok().filter(|&number| number > 0)).collect();
    match numbers.as_deref() {
        Some(&[x]) => Ok([x, 1, 1]),
        Some(&[x, y]) => Ok([x, y, 1]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err("a size is one to three positive whole numbers".into()),
    }
}

fn texture(text: &str) -> Result<Texture, String> {
    let mut parts = text.split_whitespace();
    let (Some(format), Some(size)) = (parts.next(), parts.next()) else {
        return Err("write a texture as `Rgba8Unorm 2x2`".into());
    };
    let format = ron::from_str(format).map_err(|_| {
        format!("`{format}` is not one of naga's storage formats, such as Rgba8Unorm")
    })?;
    let mut texture = Texture {
        format,
        size: extent(size.split('x'))?,
        levels: 1,
        samples: 1,
        texels: Vec::new(),
    };
    for part in parts {
        match part.split_once('=').and_then(|(name, number)| Some((name, number.parse().ok()?))) {
            Some(("levels", levels @ 1..=16)) => texture.levels = levels,
            Some(("samples", samples @ (1 | 4))) => texture.samples = samples,
            _ => {
                return Err(format!("`{part}` is not levels=1..16, samples=1 or samples=4"));
            }
        }
    }
    Ok(texture)
}

fn sampler(text: &str) -> Result<Sampler, String> {
    let mut sampler = Sampler::default();
    for word in text.split_whitespace() {
        if let Some(&(_, address)) = ADDRESSES.iter().find(|(name, _)| *name == word) {
            sampler.address = address;
        } else if let Some(&(_, compare)) = COMPARES.iter().find(|(name, _)| *name == word) {
            sampler.compare = Some(compare);
        } else if let "linear" | "nearest" = word {
            sampler.linear = word == "linear";
        } else {
            return Err(format!(
                "`{word}` is not nearest, linear, clamp, repeat, mirror, less or greater-equal"
            ));
        }
    }
    Ok(sampler)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "@compute @workgroup_size(1)\nfn main() {\n}\n";

    fn read(top: &str) -> Result<Header, String> {
        parse(&format!("{top}\n{CODE}"), Language::Wgsl)
    }

    #[test]
    fn a_line_is_read_in_any_kind_of_comment() {
        let spellings = [
            "/// expect: 5",
            "//! Expect : 5",
            "/* expect: 5 */",
            "/** A title.\n * expect: 5\n */",
            "/* /* nested */\nexpect: 5 */",
            "enable f16;\ndiagnostic(off, derivative_uniformity);\n// expect: 5",
            "enable f16; // expect: 5",
            "// A title.\u{2028}// expect: 5",
        ];
        for top in spellings {
            assert_eq!(read(top).unwrap().expected[&OUTPUT], [Some(5)], "{top}");
        }
    }

    #[test]
    fn the_options_of_glsl_may_stand_anywhere_among_the_others() {
        let (glsl, other) = ("glsl : (version: Core(330))", "int_div_checks: false");
        for options in [format!("({glsl}, {other})"), format!("({other}, {glsl})")] {
            let header = read(&format!("// options: {options}")).unwrap();
            assert_eq!(header.glsl.version, naga_case::GlslVersion::Core(330));
            assert!(!header.options.int_div_checks);
        }
        assert!(read("// options: (glsl: (verison: WebGl))").unwrap_err().contains("verison"));
    }

    #[test]
    fn a_slip_is_refused_by_name() {
        let slips = [
            ("// expected: 5", "`expect:`"),
            ("// Expects: 5", "`expect:`"),
            ("// expect 5", "`expect:`"),
            ("// expect = 5", "`expect:`"),
            ("// exepct 0.1: 5", "`expect:`"),
            ("// Expected output: [5, 6]", "`expect:`"),
            ("// @expect: 5", "`expect:`"),
            ("// inputs: 1 2", "`input:`"),
            ("// input 1: 2", "GROUP.BINDING"),
            ("// expect: 5u", "`5u`"),
            ("// expect: five", "`five`"),
            ("// expect: 1\n//   2 3", "starts with its key"),
            ("// workgroup: 2", "`workgroups:`"),
            ("// entry_point: main", "`entry:`"),
            ("// override size = 3", "`override:`"),
            ("// option: (int_div_checks: false)", "`options:`"),
            ("// options (int_div_checks: false)", "`options:`"),
            ("// workgroups: 2\n// workgroups: 3", "another value"),
            ("const a = 1;\n// options: (int_div_checks: false)", "before the first line"),
            ("const a = 1;\n// expected: 5", "before the first line"),
        ];
        for (top, cause) in slips {
            let error = read(top).map(drop).expect_err(top);
            assert!(error.contains(cause), "{top}: {error}");
        }
    }

    #[test]
    fn prose_stays_prose() {
        let prose = [
            "// Input: the particles of the last frame",
            "// Input:\n//   a: 2 matrices",
            "// input: a 2D texture of heights",
            "// Input 0: weights",
            "// Workgroup size: 64",
            "// Workgroups: one for each row",
            "// Expect 5 of these to fail.",
            "// Expected: the same as on the CPU",
            "// Texture: albedo",
            "// Entry point for the blur",
            "// Options: see the host's code",
            "// override size: u32 = 3;",
            "// // expect: 5",
            "const a = 1; // expected: 1",
        ];
        for top in prose {
            let header = read(top).unwrap_or_else(|error| panic!("{top}: {error}"));
            assert_eq!(format!("{header:?}"), format!("{:?}", Header::default()), "{top}");
        }
    }
}
