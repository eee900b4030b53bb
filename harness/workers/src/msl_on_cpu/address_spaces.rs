//! A reference binds only to an object in its own address space. C++ has no such spaces, so the
//! arguments of each call are traced to their variables here.

use super::functions::Function;
use super::tokens::{Token, bracketed, separated};

pub fn errors(functions: &[Function]) -> Vec<String> {
    let mut errors = Vec::new();
    for caller in functions {
        for (at, pair) in caller.body.windows(2).enumerate() {
            // naga calls a shader's own functions only from whole statements.
            let starts_call = at == 0 || matches!(caller.body[at - 1].text, ";" | "{" | "}" | "=");
            if !starts_call || pair[1].text != "(" {
                continue;
            }
            let mut overloads = functions.iter().filter(|callee| callee.name == pair[0].text);
            if let (Some(callee), None) = (overloads.next(), overloads.next())
                && let Some((arguments, _)) = bracketed(&caller.body[at + 1..])
            {
                check_call(caller, callee, arguments, &mut errors);
            }
        }
    }
    errors
}

fn check_call(caller: &Function, callee: &Function, arguments: &[Token], errors: &mut Vec<String>) {
    for (parameter, argument) in callee.parameters.iter().zip(separated(arguments, ",")) {
        let Some(wanted) = parameter.space else { continue };
        for variable in variables(argument) {
            let given = space_of(variable, caller);
            if given != wanted {
                errors.push(format!(
                    "a {wanted} reference cannot bind to an object in {given} memory"
                ));
            }
        }
    }
}

fn space_of<'a>(variable: &str, function: &Function<'_, 'a>) -> &'a str {
    let mut locals =
        (0..function.body.len()).filter_map(|at| threadgroup_local(&function.body[at..]));
    if locals.any(|(name, _)| name == variable) {
        return "threadgroup";
    }
    let declared = function.parameters.iter().find(|it| it.name == variable);
    declared.and_then(|it| it.space).unwrap_or("thread")
}

/// The name and the position of the semicolon, if `tokens` start with `threadgroup T name;`.
pub fn threadgroup_local<'a>(tokens: &[Token<'a>]) -> Option<(&'a str, usize)> {
    if tokens.first()?.text != "threadgroup" {
        return None;
    }
    let end = tokens.iter().position(|token| matches!(token.text, ";" | "&" | "*" | ")"))?;
    let name = tokens[1..end].iter().rfind(|token| token.is_word())?;
    (tokens[end].text == ";").then_some((name.text, end))
}

/// The variables that an lvalue may be part of.
fn variables<'a>(lvalue: &[Token<'a>]) -> Vec<&'a str> {
    if let [_condition, branches] = separated(lvalue, "?")[..] {
        return separated(branches, ":").into_iter().flat_map(variables).collect();
    }
    match lvalue.first() {
        Some(first) if first.is_word() => vec![first.text],
        _ => bracketed(lvalue).map(|(inner, _)| variables(inner)).unwrap_or_default(),
    }
}
