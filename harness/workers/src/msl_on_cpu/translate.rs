//! Turns MSL into C++, line for line.

use naga_parity_protocol::Failure;

use super::address_spaces::threadgroup_local;
use super::functions::{self, ADDRESS_SPACES, Function, Parameter};
use super::rules::{self, STAGES};
use super::tokens::{self, Token};

/// With a `kernel`, the result also defines the function through which the runner calls it.
pub fn to_cpp(source: &str, kernel: Option<&str>) -> Result<String, Failure> {
    let tokens = tokens::split(source);
    let functions = functions::find(&tokens);
    let errors = rules::errors(&tokens, &functions);
    if !errors.is_empty() {
        return Err(invalid(errors.into_iter().collect()));
    }
    let mut cpp = rewritten(source, &tokens);
    if let Some(name) = kernel {
        let found = functions.iter().find(|function| function.is_kernel && function.name == name);
        cpp += &call(found.ok_or_else(|| invalid(vec!["the kernel is missing".into()]))?);
    }
    Ok(cpp)
}

pub fn invalid(errors: Vec<String>) -> Failure {
    Failure::Invalid { log: errors.join("\n"), errors }
}

fn rewritten(source: &str, tokens: &[Token]) -> String {
    let mut cpp = String::with_capacity(source.len() * 2);
    let (mut rest, mut copied) = (tokens, 0);
    while let Some(first) = rest.first() {
        let (text, replaced) = match replacement(source, rest) {
            Some(replacement) => replacement,
            None => (first.text.to_owned(), 1),
        };
        // The header is precompiled, so lines that include it are left out.
        cpp += &source[copied..first.start].replace("#include", "// include");
        cpp += &text;
        copied = rest[replaced - 1].start + rest[replaced - 1].text.len();
        rest = &rest[replaced..];
    }
    cpp + "\n"
}

/// The C++ for the first few of `tokens`, and their number, unless they stay as they are.
fn replacement(source: &str, tokens: &[Token]) -> Option<(String, usize)> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    if let Some((name, end)) = threadgroup_local(tokens) {
        return Some((shared_local(&source[tokens[1].start..tokens[end].start], name), end + 1));
    }
    let word = text(0);
    let single = match word {
        "typedef" => return runtime_array(source, tokens),
        "struct" if text(2) == "{" => return Some((struct_opening(tokens), 3)),
        "." => return lanes(text(1)).map(|lanes| (format!(".__swizzle({lanes}())"), 2)),
        "constant" => "const",
        // Keeps an overload for threadgroup pointers apart from the one for device pointers.
        "threadgroup" if text(2) == "*" => "volatile",
        "coherent" if text(1) == "device" => "",
        _ if STAGES.contains(&word) || ADDRESS_SPACES.contains(&word) => "",
        _ if tokens[0].attribute().is_some() => "",
        "<<" | ">>" if source[..tokens[0].start].ends_with(' ') => {
            return Some((format!("{word} __msl::opaque_zero +"), 1));
        }
        _ => return float_literal(word).map(|literal| (literal, 1)),
    };
    Some((single.to_owned(), 1))
}

/// Threadgroups run one after another, so a `static` serves each in turn. Metal does not clear it:
/// the first thread of each threadgroup to reach the declaration fills it with a pattern.
fn shared_local(declaration: &str, name: &str) -> String {
    format!(
        "static {declaration}; {{ static unsigned long __arrivals; \
         auto __size = __msl::position().dispatch_threads_per_threadgroup; \
         if (__arrivals++ % (__size.x * __size.y * __size.z) == 0) \
         __builtin_memset(&{name}, 0xa5, sizeof {name}); }}"
    )
}

/// The type that stands for a swizzle, if `name` could be one.
fn lanes(name: &str) -> Option<String> {
    let lanes: Option<Vec<_>> = name.chars().map(|it| Some("xyzw".find(it)?.to_string())).collect();
    let lanes = lanes.filter(|lanes| (2..=4).contains(&lanes.len()))?;
    Some(format!("__msl::pattern<{}>", lanes.join(", ")))
}

/// Rewrites `struct Name {`, so that a member that is named like a swizzle can be reached like one.
fn struct_opening(tokens: &[Token]) -> String {
    let mut opening = format!("struct {} {{", tokens[1].text);
    let members = tokens::bracketed(&tokens[2..]).map_or(&[][..], |(inside, _)| inside);
    for member in tokens::separated(members, ";") {
        let name = member.iter().rfind(|token| token.is_word()).map_or("", |token| token.text);
        let Some(lanes) = lanes(name) else { continue };
        for qualifier in ["", "const"] {
            opening += &format!(" auto& __swizzle({lanes}) {qualifier} {{ return {name}; }}");
        }
    }
    opening
}

/// Metal's literals without a suffix are `float`, not `double`.
fn float_literal(text: &str) -> Option<String> {
    if !text.starts_with(|first: char| first.is_ascii_digit()) || !text.contains('.') {
        return None;
    }
    Some(match text.strip_suffix('h') {
        Some(digits) => format!("{digits}f16"),
        None => format!("{}f", text.trim_end_matches('f')),
    })
}

/// Rewrites `typedef T name[1]`, which is how naga declares a runtime-sized array.
fn runtime_array(source: &str, tokens: &[Token]) -> Option<(String, usize)> {
    let end = tokens.iter().position(|token| token.text == ";")?;
    let [_typedef, first, .., name, open, one, close] = tokens[..end] else { return None };
    let element = &source[first.start..name.start];
    ([open.text, one.text, close.text] == ["[", "1", "]"])
        .then(|| (format!("typedef __msl::runtime_array<{element}> {}", name.text), end))
}

/// The argument for a parameter with this attribute, if that is a resource.
pub fn resource(attribute: &str) -> Option<String> {
    match attribute.trim_end_matches(')').split_once('(')? {
        ("buffer", slot) => Some(format!("__msl::buffer{{{slot}}}")),
        ("texture", slot) => Some(format!("__msl::texture({slot})")),
        ("sampler", slot) => Some(format!("__msl::sampler_state({slot})")),
        _ => None,
    }
}

fn call(kernel: &Function) -> String {
    let mut threadgroup_slots = 0..;
    let argument = |parameter: &Parameter| match parameter.attribute {
        None => format!("__msl::threadgroup_variable{{{}}}", threadgroup_slots.next().unwrap_or(0)),
        Some(it) => resource(it).unwrap_or_else(|| format!("__msl::position().{it}")),
    };
    let arguments: Vec<_> = kernel.parameters.iter().map(argument).collect();
    format!("extern \"C\" void __msl_kernel() {{ ::{}({}); }}\n", kernel.name, arguments.join(", "))
}
