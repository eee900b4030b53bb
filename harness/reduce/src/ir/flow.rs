//! The tree of statements.

use naga::{Arena, Block, Range, Statement};

pub(crate) fn blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}

pub(crate) fn blocks_mut(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}

/// Every statement, nested ones too, in the order of the text.
pub(crate) fn statements(block: &Block) -> Vec<&Statement> {
    let mut all = Vec::new();
    let mut pending: Vec<_> = block.iter().rev().collect();
    while let Some(statement) = pending.pop() {
        all.push(statement);
        pending.extend(blocks(statement).into_iter().rev().flat_map(|block| block.iter().rev()));
    }
    all
}

pub(crate) fn for_each_mut(block: &mut Block, visit: &mut impl FnMut(&mut Statement)) {
    for statement in block.iter_mut() {
        visit(statement);
        blocks_mut(statement).into_iter().for_each(|block| for_each_mut(block, visit));
    }
}

/// Stands where a statement was removed, so that the paths of the others stay valid.
pub(crate) fn nothing() -> Statement {
    Statement::Emit(Range::from_index_range(0..0, &Arena::new()))
}

/// Where a statement stands in a function.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    /// For each enclosing statement, its index and that of the block within it.
    parents: Vec<(usize, usize)>,
    pub index: usize,
}

impl Path {
    /// Every statement but `Emit`: later ones first, and each before those that it holds.
    pub fn all(body: &Block) -> Vec<(Self, &Statement)> {
        let mut all = Vec::new();
        Self::collect(body, &mut Vec::new(), &mut all);
        all
    }

    fn collect<'a>(
        block: &'a Block,
        parents: &mut Vec<(usize, usize)>,
        all: &mut Vec<(Self, &'a Statement)>,
    ) {
        for (index, statement) in block.iter().enumerate().rev() {
            if !matches!(statement, Statement::Emit(_)) {
                all.push((Self { parents: parents.clone(), index }, statement));
            }
            for (nth, inner) in blocks(statement).into_iter().enumerate().rev() {
                parents.push((index, nth));
                Self::collect(inner, parents, all);
                parents.pop();
            }
        }
    }

    /// The block that holds the statement, unless an edit has removed it.
    pub fn block<'a>(&self, body: &'a mut Block) -> Option<&'a mut Block> {
        self.parents.iter().try_fold(body, |block, &(index, nth)| {
            blocks_mut(block.get_mut(index)?).into_iter().nth(nth)
        })
    }

    pub fn statement<'a>(&self, body: &'a mut Block) -> Option<&'a mut Statement> {
        self.block(body)?.get_mut(self.index)
    }

    /// Puts `statements` in the place of the statement.
    pub fn splice(&self, body: &mut Block, statements: Block) -> Option<()> {
        self.block(body)?.splice(self.index..=self.index, statements);
        Some(())
    }
}

/// Whether the block plainly ends in a `return` or a `discard` on every path.
pub(crate) fn always_returns(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return { .. } | Statement::Kill => true,
        Statement::Block(_) | Statement::If { .. } => {
            blocks(statement).into_iter().all(always_returns)
        }
        Statement::Switch { cases, .. } => cases
            .iter()
            .all(|case| !breaks(&case.body) && (case.fall_through || always_returns(&case.body))),
        _ => false,
    })
}

/// Whether the block holds a `break` out of the loop or switch that it belongs to.
fn breaks(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Break => true,
        Statement::Loop { .. } | Statement::Switch { .. } => false,
        _ => blocks(statement).into_iter().any(breaks),
    })
}

/// How many loops have no way out at all.
pub(crate) fn endless_loops(block: &Block) -> usize {
    let leaves = |s: &&Statement| matches!(s, Statement::Return { .. } | Statement::Kill);
    let is_endless = |statement: &&Statement| match statement {
        Statement::Loop { body, break_if: None, .. } => {
            !breaks(body) && !statements(body).iter().any(leaves)
        }
        _ => false,
    };
    statements(block).into_iter().filter(is_endless).count()
}

/// Removes the `break`s, and the `continue`s, that aim at the statement which holds the block.
pub(crate) fn remove_jumps(block: &mut Block, breaks: bool, continues: bool) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Break if breaks => *statement = nothing(),
            Statement::Continue if continues => *statement = nothing(),
            Statement::Loop { .. } => {}
            _ => {
                let breaks = breaks && !matches!(statement, Statement::Switch { .. });
                blocks_mut(statement).into_iter().for_each(|b| remove_jumps(b, breaks, continues));
            }
        }
    }
}
