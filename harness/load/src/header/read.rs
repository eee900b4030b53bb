//! Reads a header.

use naga::ResourceBinding;
use naga_case::{Sampler, Texture};
use ron::extensions::Extensions;

use super::keys::{ADDRESSES, COMPARES, Header, INPUT, OUTPUT};
use crate::Language;
use crate::words;

const KEYS: [&str; 10] = [
    "input",
    "expect",
    "texture",
    "sampler",
    "immediates",
    "workgroups",
    "entry",
    "override",
    "options",
    "feature",
];

/// `KEY [ARGUMENT]: VALUE`. Any other comment is prose.
struct Line<'a> {
    key: &'static str,
    argument: Option<&'a str>,
    value: &'a str,
}

impl<'a> Line<'a> {
    fn of(comment: &'a str) -> Option<Self> {
        let (head, value) = comment.split_once(':')?;
        let mut head = head.split_whitespace();
        let (key, argument) = (head.next()?, head.next());
        let key = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))?;
        let fits = key == "override"
            || argument.is_none_or(|text| text.starts_with(|c: char| c.is_ascii_digit()));
        (fits && head.next().is_none()).then_some(Self { key, argument, value: value.trim() })
    }

    fn binding(&self, bare: Option<ResourceBinding>) -> Result<ResourceBinding, String> {
        let numbered = |text: &str| {
            let (group, binding) = text.split_once('.')?;
            Some(ResourceBinding { group: group.parse().ok()?, binding: binding.parse().ok()? })
        };
        self.argument
            .map_or(bare, numbered)
            .ok_or_else(|| format!("write the binding as `{} GROUP.BINDING:`", self.key))
    }
}

pub fn parse(text: &str, language: Language) -> Result<Header, String> {
    let marker = if language == Language::Spvasm { ";" } else { "//" };
    let mut header = Header::default();
    let mut in_code = false;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let Some(comment) = line.strip_prefix(marker) else {
            in_code |= !line.is_empty() && !line.starts_with("#version");
            continue;
        };
        let Some(line) = Line::of(comment) else { continue };
        if !in_code {
            header.add(&line).map_err(|error| format!("line {number} of the header: {error}"))?;
        } else if matches!(line.key, "input" | "expect")
            && !line.value.is_empty()
            && Header::default().add(&line).is_ok()
        {
            // Passing over it would pass a case that nothing has checked.
            return Err(format!(
                "line {number}: `{}:` must come before the first line of code",
                line.key
            ));
        }
    }
    Ok(header)
}

impl Header {
    fn add(&mut self, line: &Line<'_>) -> Result<(), String> {
        let value = line.value;
        match (line.key, line.argument) {
            ("input" | "expect" | "immediates", _) if value.is_empty() => {
                return Err(format!("`{}:` has no words", line.key));
            }
            ("input", _) => {
                words::parse(value, self.inputs.entry(line.binding(Some(INPUT))?).or_default())?
            }
            ("expect", _) => {
                words::parse(value, self.expected.entry(line.binding(Some(OUTPUT))?).or_default())?
            }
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
            ("options", None) => {
                let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
                self.options = ron
                    .from_str(value)
                    .map_err(|error| format!("in the options: {}", error.code))?;
            }
            (key, _) => return Err(format!("`{key}` takes nothing before its colon")),
        }
        Ok(())
    }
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
