//! Finds the functions that MSL defines, and their parameters.

use super::tokens::{Token, bracketed, separated};

pub const ADDRESS_SPACES: [&str; 7] = [
    "constant",
    "device",
    "object_data",
    "ray_data",
    "thread",
    "threadgroup",
    "threadgroup_imageblock",
];

pub struct Function<'t, 'a> {
    pub name: &'a str,
    pub is_kernel: bool,
    /// The last word of the type that it returns.
    pub result: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    pub body: &'t [Token<'a>],
}

pub struct Parameter<'a> {
    pub name: &'a str,
    /// The last word of its type.
    pub ty: &'a str,
    /// The address space of what it refers to, if it is a reference or a pointer.
    pub space: Option<&'a str>,
    pub attribute: Option<&'a str>,
}

pub fn find<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<Function<'t, 'a>> {
    let mut functions = Vec::new();
    // Names of reference types, each with its address space.
    let mut aliases = Vec::new();
    let (mut rest, mut is_kernel, mut result) = (tokens, false, "");
    while let [first, after @ ..] = rest {
        rest = match first.text {
            "{" => bracketed(rest).map_or(&[][..], |(_, after)| after),
            "typedef" => {
                let end = after.iter().position(|token| token.text == ";").unwrap_or(0);
                let alias = parameter(&after[..end], &aliases);
                aliases.extend(alias.space.map(|space| (alias.name, space)));
                &after[end..]
            }
            name => match definition(after) {
                Some((list, body, after)) => {
                    let parameters = separated(list, ",");
                    let parameters = parameters.iter().map(|it| parameter(it, &aliases)).collect();
                    functions.push(Function { name, is_kernel, result, parameters, body });
                    is_kernel = false;
                    after
                }
                None => {
                    is_kernel |= name == "kernel";
                    result = name;
                    after
                }
            },
        };
    }
    functions
}

type Tokens<'t, 'a> = &'t [Token<'a>];

/// Splits `(list) {body} rest`.
fn definition<'t, 'a>(
    tokens: Tokens<'t, 'a>,
) -> Option<(Tokens<'t, 'a>, Tokens<'t, 'a>, Tokens<'t, 'a>)> {
    let opened_by = |text, tokens: Tokens<'t, 'a>| {
        if tokens.first()?.text == text { bracketed(tokens) } else { None }
    };
    let (list, rest) = opened_by("(", tokens)?;
    let (body, rest) = opened_by("{", rest)?;
    Some((list, body, rest))
}

/// Also reads a member of a struct.
pub fn parameter<'a>(tokens: &[Token<'a>], aliases: &[(&str, &'a str)]) -> Parameter<'a> {
    let mut words = tokens.iter().filter(|token| token.is_word()).map(|token| token.text);
    let name = words.next_back().unwrap_or_default();
    let ty = words.clone().next_back().unwrap_or_default();
    let space = words.find_map(|word| {
        let aliased = aliases.iter().find(|(alias, _)| *alias == word).map(|&(_, space)| space);
        ADDRESS_SPACES.contains(&word).then_some(word).or(aliased)
    });
    Parameter { name, ty, space, attribute: tokens.iter().find_map(|token| token.attribute()) }
}
