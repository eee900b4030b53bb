//! Blocks, branches, switches and loops.

use naga::{Block, Statement, SwitchCase, SwitchValue};
use naga_parity_support::walk::has_statement;

use super::GlslHabit;
use super::state::{Expr, Printer};

/// A loop that is being written. GLSL has no `continuing`, so that is written before each `continue`.
#[derive(Clone)]
pub struct Loop<'a> {
    continuing: &'a Block,
    /// The condition of `break if`, and the variable that takes it to the loop's own test.
    exit: Option<(Expr, String)>,
}

fn continues(block: &Block) -> bool {
    has_statement(block, &|it| matches!(it, Statement::Continue))
}

impl<'a> Printer<'a> {
    fn nested(&mut self, head: &str, tail: &str, write: impl FnOnce(&mut Self)) {
        self.flush();
        self.line(format!("{head}{{"));
        self.body.depth += 1;
        write(self);
        self.flush();
        self.body.depth -= 1;
        self.line(format!("}}{tail}"));
    }

    pub fn braced(&mut self, head: &str, block: &'a Block) {
        let local = self.body.function.local_variables.iter().next().map(|(it, _)| it.index());
        let hidden = local.filter(|_| self.tends(GlslHabit::Shadowing, 50));
        self.nested(head, "", |this| {
            if let Some(index) = hidden {
                this.line(format!("{{ int v{index} = 1, other = v{index}; v{index} += other; }}"));
            }
            this.statements(block);
        });
    }

    pub fn branch(&mut self, condition: Expr, mut accept: &'a Block, mut reject: &'a Block) {
        let mut condition = self.value(condition);
        if let ([Statement::Break], true) =
            (&accept[..], reject.is_empty() && self.tends(GlslHabit::Control, 60))
        {
            return self.act(format!("if ({condition}) break;"));
        } else if self.tends(GlslHabit::Control, 30) {
            (condition, accept, reject) = (condition.after("!"), reject, accept);
        }
        let chains = self.tends(GlslHabit::Control, 30) && self.body.function.result.is_none();
        self.braced(&format!("if ({condition}) "), accept);
        if !reject.is_empty() {
            self.braced(if chains { "else if (false) ; else " } else { "else " }, reject);
        }
    }

    pub fn switch(&mut self, selector: Expr, cases: &'a [SwitchCase]) {
        let (selector, has_braces) = (self.value(selector), !self.tends(GlslHabit::Control, 50));
        self.nested(&format!("switch ({selector}) "), "", |this| {
            for case in cases {
                this.line(match case.value {
                    SwitchValue::I32(i32::MIN) => "case -2147483647 - 1:".into(),
                    SwitchValue::I32(value) => format!("case {value}:"),
                    SwitchValue::U32(value) => format!("case {value}u:"),
                    SwitchValue::Default => "default:".into(),
                });
                match has_braces && !case.body.is_empty() {
                    true => this.braced("", &case.body),
                    false => this.statements(&case.body),
                }
                if !case.fall_through && !case.body.last().is_some_and(Statement::is_terminator) {
                    this.line("break;");
                }
            }
        });
    }

    pub fn repeat(&mut self, body: &'a Block, continuing: &'a Block, break_if: Option<Expr>) {
        let form = match self.style.has(GlslHabit::Control) {
            _ if self.style.has(GlslHabit::ContinueInDo) => 2,
            true => self.dice.below(if break_if.is_some() && continues(body) { 2 } else { 3 }),
            false => 0,
        };
        let (done, last) = (self.fresh(), self.fresh());
        self.flush();
        let (head, tail, exit) = match (form, break_if) {
            (0, None) => ("while (true) ".into(), String::new(), done),
            (1, None) => ("for (;;) ".into(), String::new(), done),
            (_, None) => ("do ".into(), " while (true);".into(), done),
            (1, _) => {
                let head =
                    format!("for (bool {done} = false, {last} = false; !{done}; {done} = {last}) ");
                (head, String::new(), last)
            }
            (0, _) => {
                self.line(format!("bool {done} = false;"));
                (format!("while (!{done}) "), String::new(), done)
            }
            // The first lap must not look at the condition.
            _ => {
                self.line(format!("bool {done} = true;"));
                ("do ".into(), format!(" while (!{done});"), done)
            }
        };
        self.body
            .loops
            .push(Loop { continuing, exit: break_if.map(|condition| (condition, exit)) });
        self.nested(&head, &tail, |this| {
            this.statements(body);
            if !body.last().is_some_and(Statement::is_terminator) {
                this.end_lap();
            }
        });
        self.body.loops.pop();
    }

    pub fn next_lap(&mut self) {
        self.nested("", "", |this| {
            this.end_lap();
            this.line("continue;");
        });
    }

    fn end_lap(&mut self) {
        let Some(Loop { continuing, exit }) = self.body.loops.last().cloned() else { return };
        self.statements(continuing);
        if let Some((condition, variable)) = exit {
            let condition = self.value(condition);
            self.act(format!("{variable} = {condition};"));
        }
    }
}
