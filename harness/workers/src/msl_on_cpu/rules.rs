//! The rules of Metal that a C++ compiler does not know.

use std::collections::BTreeSet;

use super::address_spaces;
use super::functions::{ADDRESS_SPACES, Function};
use super::tokens::Token;

pub const STAGES: [&str; 3] = ["fragment", "kernel", "vertex"];
/// The entries of a function's table of threadgroup memory.
const THREADGROUP_SLOTS: usize = 31;

/// The attributes of built-in values that are no integers, and the types that each may have.
const BUILT_IN_TYPES: [(&str, &[&str]); 8] = [
    ("position", &["float4"]),
    ("point_coord", &["float2"]),
    ("point_size", &["float"]),
    ("depth", &["float"]),
    ("clip_distance", &["float"]),
    ("barycentric_coord", &["float", "float2", "float3"]),
    ("front_facing", &["bool"]),
    ("primitive_culled", &["bool"]),
];

/// One line for each rule that is broken.
pub fn errors(tokens: &[Token], functions: &[Function]) -> BTreeSet<String> {
    let mut errors: BTreeSet<_> = tokens.windows(2).filter_map(misused_word).collect();
    errors.extend(functions.iter().filter_map(too_many_threadgroup_arguments));
    errors.extend(functions.iter().filter_map(shared_slot));
    errors.extend(tokens.windows(3).filter_map(mistyped_built_in));
    errors.extend(address_spaces::errors(functions));
    errors
}

/// Metal does not dispatch a threadgroup that is larger than its kernel allows.
pub fn too_many_threads(tokens: &[Token], workgroup_size: [u32; 3]) -> Option<String> {
    let stated = |it: &Token| -> Option<u32> {
        let rest = it.attribute()?.strip_prefix("max_total_threads_per_threadgroup(")?;
        rest.strip_suffix(')')?.parse().ok()
    };
    (tokens.iter().find_map(stated)? < workgroup_size.iter().product())
        .then(|| "the threadgroup has more threads than its kernel allows".into())
}

fn misused_word(pair: &[Token]) -> Option<String> {
    let word = pair[0].text;
    if matches!(word, "double" | "double2" | "double3" | "double4") {
        return Some("Metal has no double".into());
    }
    // A type follows each of these keywords, and never follows a name.
    let is_keyword = STAGES.contains(&word) || ADDRESS_SPACES.contains(&word);
    (is_keyword && !pair[1].is_word())
        .then(|| format!("Metal's keyword '{word}' is used as a name"))
}

/// Looks at `TYPE NAME [[ATTRIBUTE]]`.
fn mistyped_built_in(three: &[Token]) -> Option<String> {
    let (ty, attribute) = (three[0].text, three[2].attribute()?.split([',', '(']).next()?);
    let is_integer = ty.trim_start_matches('u').starts_with("int");
    let fits = match BUILT_IN_TYPES.iter().find(|it| it.0 == attribute) {
        // A name that is no type of Metal's is an alias, or an array's length.
        _ if !is_integer && !ty.starts_with("float") && ty != "bool" => true,
        Some((_, types)) => types.contains(&ty),
        None => is_integer || !(attribute.ends_with("_id") || attribute.contains("thread")),
    };
    (!fits).then(|| format!("the attribute '{attribute}' does not take the type {ty}"))
}

fn too_many_threadgroup_arguments(function: &Function) -> Option<String> {
    let count = function.parameters.iter().filter(|it| it.space == Some("threadgroup")).count();
    (function.is_kernel && count > THREADGROUP_SLOTS)
        .then(|| format!("a kernel has more than {THREADGROUP_SLOTS} threadgroup arguments"))
}

fn shared_slot(function: &Function) -> Option<String> {
    let mut taken = BTreeSet::new();
    let slots = function.parameters.iter().filter_map(|it| it.attribute?.split_once('('));
    let mut slots = slots.filter(|(table, _)| matches!(*table, "buffer" | "sampler" | "texture"));
    let (table, _) = slots.find(|slot| !taken.insert(*slot))?;
    Some(format!("two arguments share a {table} slot"))
}
