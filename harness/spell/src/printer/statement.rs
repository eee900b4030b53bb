//! Blocks, and the statements that have no block.

use naga::{Barrier, Block, Expression, Statement};
use naga_parity_support::operands::{inputs, result_mut};

use super::state::{Expr, Printer};
use super::text::{Fit, Line, Shape, braced};

const BARRIERS: [(Barrier, &str); 4] = [
    (Barrier::STORAGE, "storageBarrier"),
    (Barrier::WORK_GROUP, "workgroupBarrier"),
    (Barrier::SUB_GROUP, "subgroupBarrier"),
    (Barrier::TEXTURE, "textureBarrier"),
];

impl<'a> Printer<'a> {
    pub fn block(&mut self, block: &'a Block) -> Vec<Line> {
        self.lines(|this| this.statements(block))
    }

    /// The lines that `write` adds, with all that is owed at their end.
    pub fn lines(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Line> {
        let outer = std::mem::take(&mut self.body.lines);
        write(self);
        self.settle(&[]);
        std::mem::replace(&mut self.body.lines, outer)
    }

    pub fn statements(&mut self, block: &'a Block) {
        for statement in block {
            self.body.statements += 1;
            let gist: Vec<_> =
                inputs(statement).into_iter().map(|input| self.gist(input)).collect();
            self.about(&gist, |this| {
                if !this.declare_variables_for(statement) {
                    this.statement(statement);
                }
            });
        }
    }

    /// Declares the variables that `statement` is the first to name. Says whether that is all it does.
    fn declare_variables_for(&mut self, statement: &Statement) -> bool {
        let starting =
            self.body.homes.iter().filter(|(_, home)| home.first == self.body.statements);
        let mut starting: Vec<_> = starting.map(|(&local, _)| local).collect();
        starting.sort();
        if let (&Statement::Store { pointer, value }, &[local]) = (statement, &starting[..])
            && *self.expression(pointer) == Expression::LocalVariable(local)
        {
            self.settle(&[value]);
            self.variable(local, Some(value));
            return true;
        }
        starting.into_iter().for_each(|local| self.variable(local, None));
        false
    }

    fn statement(&mut self, statement: &'a Statement) {
        if let Some(call) = self.call_of(statement) {
            let result = result_mut(&mut statement.clone()).copied();
            let may_drop = matches!(statement, Statement::Call { .. } | Statement::Atomic { .. });
            match result
                .filter(|it| self.body.uses[it.index()] > 0 || !may_drop || self.dice.percent(40))
            {
                Some(result) => self.result(result, statement),
                None => {
                    self.settle(&call.values());
                    let text = self.in_turns(|this| this.call_text(&call));
                    self.push(Shape::Simple, text.code);
                }
            }
            return;
        }
        match *statement {
            Statement::Emit(ref range) => {
                range
                    .clone()
                    .for_each(|it| self.about(&[self.gist(it), 0, 0], |this| this.evaluate(it)));
            }
            Statement::Store { pointer, value } => self.store(pointer, value),
            Statement::Block(ref block) => {
                self.settle(&[]);
                let lines = self.block(block);
                self.push(Shape::Braced, braced(&lines));
            }
            Statement::If { condition, ref accept, ref reject } => {
                self.branch(condition, accept, reject)
            }
            Statement::Switch { selector, ref cases } => self.switch(selector, cases),
            Statement::Loop { ref body, ref continuing, break_if } => {
                self.repeat(body, continuing, break_if)
            }
            Statement::Break => self.jump("break"),
            Statement::Continue => {
                self.jump("continue");
                self.body.has_continued = true;
            }
            Statement::Kill => self.jump("discard"),
            Statement::Return { value: None } => self.jump("return"),
            Statement::Return { value: Some(value) } => {
                self.settle(&[value]);
                let value = self.in_turns(|this| this.value(value, Fit::Converted));
                self.push(Shape::Plain, format!("return {value}"));
            }
            Statement::ControlBarrier(flags) if !flags.is_empty() => {
                self.settle(&[]);
                for (_, name) in BARRIERS.iter().filter(|(flag, _)| flags.contains(*flag)) {
                    self.push(Shape::Simple, format!("{name}()"));
                }
            }
            _ => _ = self.lack("a statement beyond WebGPU"),
        }
    }

    fn result(&mut self, result: Expr, statement: &'a Statement) {
        self.body.sources.insert(result, statement);
        self.evaluate(result);
    }

    fn jump(&mut self, keyword: &str) {
        self.settle(&[]);
        self.push(Shape::Plain, keyword.into());
    }
}
