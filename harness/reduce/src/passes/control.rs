//! Replaces a block, `if`, `switch` or loop by what it holds, or by a simpler one.

use naga::{Block, Statement, SwitchCase};

use super::edits::Edits;
use crate::base::Base;
use crate::ir::flow;

pub(super) fn flatten(base: &Base) -> Edits<'_> {
    let edits = base.statements().flat_map(|(owner, path, statement)| {
        simpler(statement).into_iter().map(move |block| (owner, path.clone(), block))
    });
    Edits::each(edits, |draft, (owner, path, block)| {
        path.splice(&mut draft.function(*owner).body, block.clone())
    })
}

fn simpler(statement: &Statement) -> Vec<Block> {
    let mut all = match statement {
        Statement::Block(block) => vec![block.clone()],
        &Statement::If { condition, ref accept, ref reject } => {
            let swapped = Statement::If { condition, accept: reject.clone(), reject: Block::new() };
            vec![accept.clone(), reject.clone(), joined([accept, reject]), vec![swapped].into()]
        }
        &Statement::Switch { selector, ref cases } => {
            let alone = (0..cases.len()).map(|index| case_alone(&cases[index..]));
            let fewer = (0..cases.len()).map(|index| {
                let mut cases = cases.clone();
                cases.remove(index);
                cases.last_mut().into_iter().for_each(|last| last.fall_through = false);
                vec![Statement::Switch { selector, cases }].into()
            });
            let as_default = cases.iter().map(|case| {
                let only = SwitchCase {
                    value: naga::SwitchValue::Default,
                    fall_through: false,
                    ..case.clone()
                };
                vec![Statement::Switch { selector, cases: vec![only] }].into()
            });
            alone.chain(as_default).chain(fewer).collect()
        }
        Statement::Loop { body, continuing, .. } => {
            let mut once = joined([body, continuing]);
            flow::remove_jumps(&mut once, true, true);
            let plain = |body| {
                vec![Statement::Loop { body, continuing: Block::new(), break_if: None }].into()
            };
            let ended = joined([body, continuing, &vec![Statement::Break].into()]);
            vec![once, plain(joined([body, continuing])), plain(ended)]
        }
        _ => Vec::new(),
    };
    // Removing the statement altogether is another pass's job.
    all.retain(|block| !block.is_empty());
    all
}

/// The first case, with those that it falls through to.
fn case_alone(cases: &[SwitchCase]) -> Block {
    let count = 1 + cases.iter().take_while(|case| case.fall_through).count();
    let mut block = joined(cases.iter().take(count).map(|case| &case.body));
    flow::remove_jumps(&mut block, true, false);
    block
}

fn joined<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Block {
    Block::from_vec(blocks.into_iter().flatten().cloned().collect())
}
