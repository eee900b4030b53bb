//! The limit on nesting. Back ends recurse, and a stack overflow cannot be caught.

use std::sync::LazyLock;

use naga::{Block, Expression, Function, Handle, Module, TypeInner};
use naga_parity_support::walk::{blocks_in, functions};
use regex::Regex;

use crate::cost;

/// The deepest that statements, expressions or types may nest.
pub const MAX_NESTING: usize = 1000;

pub fn check(module: &Module) -> Result<(), String> {
    let what = if type_depth(module) > MAX_NESTING {
        "types"
    } else if functions(module).any(|function| block_depth(&function.body) > MAX_NESTING) {
        "statements"
    } else if functions(module).any(|function| expression_depth(function) > MAX_NESTING) {
        "expressions"
    } else {
        return Ok(());
    };
    Err(format!("its {what} nest deeper than the limit of {MAX_NESTING}"))
}

/// The most operators in one chain. A term of a chain within [`MAX_NESTING`] has a few of its own.
const MAX_OPERATORS: usize = 10 * MAX_NESTING;

/// The operators that an item inside one pair of brackets has, and the most that one below it has.
#[derive(Clone, Copy, Default)]
struct Chain {
    own: usize,
    below: usize,
    earlier_items: usize,
}

/// Refuses a long chain or function in a shader's text, since naga takes minutes to read one.
pub fn check_text(text: &str) -> Result<(), String> {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"//[^\n\r]*|(?s)/\*.*?(\*/|$)").expect("the pattern is valid")
    });
    let text = COMMENT.replace_all(text, " ");
    let is_operator = |byte: &u8| b"+-*/%&|^<>=!.[".contains(byte);
    let (mut chain, mut outer) = (Chain::default(), Vec::new());
    for run in text.as_bytes().chunk_by(|a, b| is_operator(a) && is_operator(b) && *b != b'[') {
        chain.own += usize::from(is_operator(&run[0]));
        let length = chain.own + chain.below;
        if length > MAX_OPERATORS {
            return Err(format!(
                "an expression chains more than the limit of {MAX_OPERATORS} operators"
            ));
        }
        let longest = chain.earlier_items.max(length);
        match run[0] {
            b'(' | b'[' => outer.push(std::mem::take(&mut chain)),
            b')' | b']' => {
                chain = outer.pop().unwrap_or_default();
                chain.below = chain.below.max(longest);
            }
            b',' => chain = Chain { earlier_items: longest, ..Chain::default() },
            b';' | b'{' | b'}' => chain = Chain::default(),
            _ => {}
        }
    }
    cost::check_code(&text)
}

/// The longest chain in an arena whose items refer only to earlier ones.
fn longest_chain(items: impl Iterator<Item = Vec<usize>>) -> usize {
    let mut depths: Vec<usize> = Vec::new();
    for parts in items {
        depths.push(1 + parts.into_iter().filter_map(|part| depths.get(part)).max().unwrap_or(&0));
    }
    depths.into_iter().max().unwrap_or(0)
}

fn type_depth(module: &Module) -> usize {
    longest_chain(module.types.iter().map(|(_, ty)| match &ty.inner {
        TypeInner::Array { base, .. } => vec![base.index()],
        TypeInner::Struct { members, .. } => {
            members.iter().map(|member| member.ty.index()).collect()
        }
        _ => Vec::new(),
    }))
}

/// Counts the operators that a parser chains without a limit of its own. A name ends a chain.
fn expression_depth(function: &Function) -> usize {
    longest_chain(function.expressions.iter().map(|(handle, expression)| {
        let operands: Vec<Handle<Expression>> = match *expression {
            _ if function.named_expressions.contains_key(&handle) => Vec::new(),
            Expression::Binary { left, right, .. } => vec![left, right],
            Expression::Access { base, index } => vec![base, index],
            Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
            Expression::Compose { ref components, .. } => components.clone(),
            Expression::AccessIndex { base: one, .. }
            | Expression::Swizzle { vector: one, .. }
            | Expression::Unary { expr: one, .. }
            | Expression::As { expr: one, .. }
            | Expression::Bitcast { expr: one, .. }
            | Expression::Math { arg: one, .. } => vec![one],
            _ => Vec::new(),
        };
        operands.iter().map(|operand| operand.index()).collect()
    }))
}

fn block_depth(block: &Block) -> usize {
    1 + block.iter().flat_map(blocks_in).map(block_depth).max().unwrap_or(0)
}
