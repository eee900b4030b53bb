//! The line of a shader that a statement came from.

use naga::{Block, Span, Statement};
use naga_parity_support::walk::{blocks_in, functions};

use crate::{Source, read};

/// Every statement in `block`, however deep, in the order of the text.
pub fn statements(block: &Block) -> Vec<(&Statement, Span)> {
    fn add<'a>(block: &'a Block, all: &mut Vec<(&'a Statement, Span)>) {
        // A block that lost its spans has none to pair its statements with.
        let spans =
            block.span_iter().map(|(_, &span)| span).chain(std::iter::repeat(Span::UNDEFINED));
        for (statement, span) in block.iter().zip(spans) {
            all.push((statement, span));
            blocks_in(statement).into_iter().for_each(|inner| add(inner, all));
        }
    }
    let mut all = Vec::new();
    add(block, &mut all);
    all
}

/// The line of the statement at `position` among the [`statements`] of all functions. A case keeps
/// no spans, so the text is parsed again.
pub fn line_of(source: &Source, position: usize) -> Option<usize> {
    let module = read::with_spans(source)?;
    let all: Vec<_> = functions(&module).flat_map(|it| statements(&it.body)).collect();
    // What the front end made up, such as the `break` of a `for`, goes by what came before.
    let (_, span) = all.get(..=position)?.iter().rfind(|(_, span)| span.is_defined())?;
    let line_at = |offset| Some(source.text.get(..offset)?.split('\n').count());
    let (range, mut lines) = (span.to_range()?, source.text.split('\n'));
    // What uses a macro spans the text from its definition on.
    let first = line_at(range.start)?;
    let in_macro = lines.nth(first - 1)?.trim_start().starts_with('#');
    if in_macro { line_at(range.end) } else { Some(first) }
}
