//! What remains of a tool's message without the names, numbers and types of one shader.

use std::collections::HashSet;
use std::sync::LazyLock;

use naga::{Module, TypeInner};
use naga_parity_support::walk::functions;
use regex::Regex;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Places in the emitted file, SPIR-V ids, severities, clang's asides, where in a module naga's
/// validator was, and the fields of a type that naga prints.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \S+:\d+(:\d+)?: | '?\d+\[%[^\]]*\]('s\b|')? | %\w+ | \b(fatal\ |runtime\ )?error:
        | \((aka|vector\ of)\ [^)]*\) | ;\ did\ you\ mean.* | \[-W[^\]]*\]
        | (Function\ \[|Entry\ point\ )[^:]*\ is\ invalid: | \{ (?: [^{}] | \{[^{}]*\} )* \}",
    )
});
/// The function in which the MSL stand-in met undefined behaviour.
static UNDEFINED_IN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?<what>undefined behaviour: .*) in (?<function>\w+)$"));
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"\B'(?<quoted>[^']*)'|`(?<ticked>[^`]*)`|"(?<string>\w+)"|VUID[\w-]+|\w+"#)
});
/// The start of the name of a helper or of its result's type, which says its kind. The rest spells types.
static HELPER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?:ret_)? (?: naga_f2 | naga_[a-z]+ | Construct | ZeroValue | [GS]etMat(?:Vec|Scalar)?
        | NagaBufferLength | [nN]aga[A-Z][A-Za-z]* | LoadedStorageValue
        | Get(?:Committed|Candidate)Intersection | ray_query_get_intersection )",
    )
});
static IMAGE_SHAPE: LazyLock<Regex> = LazyLock::new(|| pattern("RW|Depth|MS|Cube|Array"));
static SIMPLE_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi) ^(?: (?:bool|half|float|double|u?(?:char|short|int|long))\d*(?:_t\d?)?
        | [iuf]\d+ | [su]int | unsigned | signed | scalar | vector | vec\d? | bi | tri | quad )$",
    )
});
static MATRIX_TYPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\dx\d|\bmatrix<"));

/// What naga calls things that have no name, less any number.
const FALLBACK_NAMES: [&str; 11] = [
    "_e", "_expr", "_value", "function", "global", "local", "member", "param", "type", "unnamed",
    "constant",
];

/// The words of `message` that another shader with the same bug would give too.
pub(super) fn words(message: &str, module: &Module) -> Vec<String> {
    let names = names(module);
    let in_own_function =
        UNDEFINED_IN.captures(message).filter(|it| !HELPER.is_match(&it["function"]));
    let message = in_own_function.as_ref().map_or(message, |it| &it["what"]);
    let message = NOISE.replace_all(message, " ");
    let mut words: Vec<String> = TOKEN
        .captures_iter(&message)
        .filter_map(|token| {
            match (token.name("quoted").or(token.name("ticked")), token.name("string")) {
                (Some(quoted), _) => quoted_word(quoted.as_str(), &names),
                (None, Some(string)) if is_named(string.as_str(), &names) => {
                    helper_kind(string.as_str())
                }
                (None, string) => bare_word(string.map_or(&token[0], |it| it.as_str()), &names),
            }
        })
        .collect();
    words.dedup();
    words
}

/// Whether `words` name a kind of helper.
pub(super) fn names_helper(words: &[String]) -> bool {
    words.iter().any(|word| HELPER.is_match(word))
}

/// All that lasts of a change in a helper is its kind, and how its first line changed.
pub(super) fn of_helper(name: &str, lines: Option<&[String; 2]>) -> Vec<String> {
    let Some(kind) = helper_kind(name) else { return Vec::new() };
    [kind].into_iter().chain(lines.and_then(|[old, new]| first_change(old, new))).collect()
}

/// The first token of `old` that `new` lacks: an operator as it is, and any other by its class.
fn first_change(old: &str, new: &str) -> Option<String> {
    static CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w.]+|[-+*/%<>=!&|^]+|\S"));
    let [old, new] = [old, new].map(|line| CODE.find_iter(line).map(|token| token.as_str()));
    let (token, _) = old.zip(new).find(|(old, new)| old != new)?;
    let class = match token.chars().next()? {
        '0'..='9' => "literal",
        first if first.is_alphabetic() => "name",
        _ => token,
    };
    Some(class.to_owned())
}

/// Quotes hold a name, a type or a piece of code.
fn quoted_word(text: &str, names: &HashSet<String>) -> Option<String> {
    let text = text.trim_start_matches("metal::");
    let identifier = text.chars().all(|c| c.is_alphanumeric() || c == '_');
    let word = match helper_kind(text) {
        Some(kind) => return Some(kind),
        None if is_named(text, names) || SIMPLE_TYPE.is_match(text) => return None,
        // A fault of layout seldom shares its cause with one of plain scalars and vectors.
        None if text.contains("packed") => "packed",
        None if MATRIX_TYPE.is_match(text) => "matrix",
        None if identifier => stem(text),
        None => return None,
    };
    (!word.is_empty()).then(|| word.to_owned())
}

/// Outside quotes, a plain word is the tool's own even if the shader has the same name.
fn bare_word(word: &str, names: &HashSet<String>) -> Option<String> {
    if word.starts_with("VUID") || word.starts_with("Op") {
        return Some(word.to_owned());
    }
    let numbered = word.contains(|c: char| c.is_ascii_digit());
    let is_plain = word.chars().skip(1).all(|c| c.is_ascii_lowercase());
    let is_compound = word.contains('_') || !is_plain && word.contains(char::is_lowercase);
    let named = is_compound && is_named(word, names);
    let dropped = numbered || named || stem(word).is_empty() || SIMPLE_TYPE.is_match(word);
    helper_kind(word).or_else(|| (!dropped).then(|| word.to_owned()))
}

fn helper_kind(name: &str) -> Option<String> {
    HELPER.find(name).map(|kind| IMAGE_SHAPE.replace_all(kind.as_str(), "").into_owned())
}

fn is_named(word: &str, names: &HashSet<String>) -> bool {
    names.contains(&spelling(word))
}

/// What a name has in common with all that naga's namer makes of it, which spells other letters as
/// `u00e9` and may add or drop underscores.
fn spelling(name: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"u[0-9a-f]{4,5}_|[^[:alnum:]]"));
    let escaped = ESCAPE.replace_all(name, "");
    escaped.trim_matches(|c: char| c.is_ascii_digit()).to_owned()
}

/// `name` without what naga's namer appends.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
}

fn names(module: &Module) -> HashSet<String> {
    let mut names: Vec<&Option<String>> = Vec::new();
    let mut all = HashSet::from(FALLBACK_NAMES);
    for (_, ty) in module.types.iter() {
        names.push(&ty.name);
        if let TypeInner::Struct { members, .. } = &ty.inner {
            names.extend(members.iter().map(|member| &member.name));
        }
    }
    names.extend(module.constants.iter().map(|(_, constant)| &constant.name));
    names.extend(module.overrides.iter().map(|(_, constant)| &constant.name));
    names.extend(module.global_variables.iter().map(|(_, global)| &global.name));
    all.extend(module.entry_points.iter().map(|entry| entry.name.as_str()));
    for function in functions(module) {
        names.push(&function.name);
        names.extend(function.arguments.iter().map(|argument| &argument.name));
        names.extend(function.local_variables.iter().map(|(_, local)| &local.name));
        all.extend(function.named_expressions.values().map(String::as_str));
    }
    all.extend(names.into_iter().flatten().map(String::as_str));
    all.into_iter().map(spelling).collect()
}
