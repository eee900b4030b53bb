//! The limits on shapes for which naga needs time or memory out of all proportion to the file.

use naga::valid::ModuleInfo;
use naga::{AddressSpace, Expression, Module, Statement, TypeInner};
use naga_parity_support::walk::functions;

use crate::lines::statements;

/// The most tokens in one function, and in the initialisers of a module together.
const MAX_TOKENS: usize = 250_000;
/// The most functions times global variables.
const MAX_PAIRS: usize = 1 << 25;
/// The most bytes that the loads and stores of whole arrays and structs in storage buffers move.
const MAX_COPIED_BYTES: u64 = 2 << 20;

/// `code` is a shader's text without its comments.
pub fn check_code(code: &str) -> Result<(), String> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let tokens = code.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)).map(|token| token[0]);
    let (mut depth, mut in_function, mut in_initialisers, mut initialising) = (0usize, 0, 0, false);
    for token in tokens.filter(|token| !token.is_ascii_whitespace()) {
        match (token, depth) {
            (b'{', 0) => (depth, in_function, initialising) = (1, 0, false),
            (b'{', _) => depth += 1,
            (b'}', _) => depth = depth.saturating_sub(1),
            (b'=' | b';', 0) => initialising = token == b'=',
            (_, 0) => in_initialisers += usize::from(initialising),
            _ => in_function += 1,
        }
        if in_function.max(in_initialisers) > MAX_TOKENS {
            let what = if depth > 0 { "a function has" } else { "its constants have" };
            return Err(format!(
                "{what} more than the limit of {MAX_TOKENS} tokens: the time that naga's front \
                 ends take grows with the square of that"
            ));
        }
    }
    Ok(())
}

/// For a module that has yet to be validated.
pub fn check_declarations(module: &Module) -> Result<(), String> {
    let (functions, globals) = (functions(module).count(), module.global_variables.len());
    if functions.saturating_mul(globals) > MAX_PAIRS {
        return Err(format!(
            "its {functions} functions and {globals} variables make more than the limit of \
             {MAX_PAIRS} pairs: naga's validator and back ends visit each"
        ));
    }
    Ok(())
}

pub fn check_copies(module: &Module, info: &ModuleInfo) -> Result<(), String> {
    let helpers = module.functions.iter().map(|(handle, _)| &info[handle]);
    let entries = (0..module.entry_points.len()).map(|index| info.get_entry_point(index));
    let mut copied = 0;
    for (function, info) in functions(module).zip(helpers.chain(entries)) {
        let loads = function.expressions.iter().filter_map(|(_, it)| match *it {
            Expression::Load { pointer } => Some(pointer),
            _ => None,
        });
        let stores = statements(&function.body).into_iter().filter_map(|(it, _)| match *it {
            Statement::Store { pointer, .. } => Some(pointer),
            _ => None,
        });
        for pointer in loads.chain(stores) {
            if let TypeInner::Pointer { base, space: AddressSpace::Storage { .. } } =
                *info[pointer].ty.inner_with(&module.types)
                && let ty @ (TypeInner::Array { .. } | TypeInner::Struct { .. }) =
                    &module.types[base].inner
            {
                copied += u64::from(ty.try_size(module.to_ctx()).unwrap_or(u32::MAX));
            }
        }
    }
    if copied > MAX_COPIED_BYTES {
        return Err(format!(
            "it loads and stores more than the limit of {} MiB of whole arrays and structs in \
             storage buffers: naga's HLSL back end writes a line for each scalar",
            MAX_COPIED_BYTES >> 20
        ));
    }
    Ok(())
}
