//! Branches and loops.

use naga::{Block, Literal, Statement, SwitchCase, SwitchValue};

use super::state::{Expr, Printer, Time};
use super::text::{Fit, Line, Shape, Text, braced};
use crate::style::Habit;
use crate::tokens::mentions;

impl<'a> Printer<'a> {
    fn condition(&mut self, condition: Expr) -> Text {
        self.settle(&[condition]);
        self.in_turns(|this| this.maybe_short_circuited(|this| this.value(condition, Fit::Exact)))
    }

    fn head(&mut self, text: Text) -> Text {
        if self.tends(Habit::Optional, 40) { text.bracketed() } else { text }
    }

    pub fn branch(&mut self, condition: Expr, accept: &'a Block, reject: &'a Block) {
        let condition = self.condition(condition);
        let negated = condition.clone().prefixed("!");
        let goes_on = match (&accept[..], &reject[..]) {
            ([Statement::Break], []) => Some(negated.clone()),
            ([], [Statement::Break]) => Some(condition.clone()),
            _ => None,
        };
        let arms = [self.block(accept), self.block(reject)];
        let (condition, first, second) = match self.tends(Habit::Control, 30) {
            true => (negated, &arms[1], &arms[0]),
            false => (condition, &arms[0], &arms[1]),
        };
        let otherwise = match &second[..] {
            [] if !self.tends(Habit::Optional, 15) => String::new(),
            [Line { code, shape: Shape::Branch { .. }, .. }] if self.style.has(Habit::Control) => {
                format!(" else {code}")
            }
            _ => format!(" else {}", braced(second)),
        };
        // Links that are never taken. WGSL counts them all the same when it asks whether every path returns.
        let has_return = otherwise.contains("return");
        let (before, after) = match self.tends(Habit::Control, 25) && !has_return {
            true => {
                ("if false {} else ", if otherwise.is_empty() { "" } else { " else if false {}" })
            }
            false => ("", ""),
        };
        let code =
            format!("{before}if {} {}{after}{otherwise}", self.head(condition), braced(first));
        self.push(Shape::Branch { goes_on }, code);
    }

    pub fn switch(&mut self, selector: Expr, cases: &'a [SwitchCase]) {
        self.settle(&[selector]);
        let fit = if self.time(selector) == Time::Run { Fit::Converted } else { Fit::Exact };
        let selector = self.in_turns(|this| this.value(selector, Fit::Inferred));
        let (mut clauses, mut labels) = (Vec::new(), Vec::new());
        for case in cases {
            labels.push(match case.value {
                SwitchValue::I32(value) => self.label(Literal::I32(value), fit),
                SwitchValue::U32(value) => self.label(Literal::U32(value), fit),
                SwitchValue::Default => Text::primary("default"),
            });
            if case.fall_through {
                continue;
            }
            let mut body = self.block(&case.body);
            if self.tends(Habit::Optional, 20)
                && !matches!(
                    body.last(),
                    Some(Line { shape: Shape::Plain | Shape::Branch { .. } | Shape::Braced, .. })
                )
            {
                body.push(Line {
                    code: "break".into(),
                    shape: Shape::Plain,
                    follows_continue: false,
                });
            }
            let labels = Text::listed(std::mem::take(&mut labels));
            let head = match self.tends(Habit::Optional, 25) {
                false if labels == "default" => labels,
                false => format!("case {labels}"),
                true => format!("case {labels},"),
            };
            let colon = if self.tends(Habit::Optional, 50) { ":" } else { "" };
            clauses.push(Line {
                code: format!("{head}{colon} {}", braced(&body)),
                shape: Shape::Braced,
                follows_continue: false,
            });
        }
        if self.style.has(Habit::AnyOrder) {
            self.dice.shuffle(&mut clauses);
        }
        let code = format!("switch {} {}", self.head(selector), braced(&clauses));
        self.push(Shape::Braced, code);
    }

    fn label(&mut self, value: Literal, fit: Fit) -> Text {
        let text = self.literal(value, fit);
        if !self.tends(Habit::Attributes, 30) {
            return text;
        }
        let name = self.fresh("k");
        self.declare(&name, format!("const {name} = {text}"));
        Text::primary(name)
    }

    pub fn repeat(&mut self, body: &'a Block, continuing: &'a Block, break_if: Option<Expr>) {
        self.settle(&[]);
        let has_continued = std::mem::take(&mut self.body.has_continued);
        let mut body = self.block(body);
        let continuing = self.lines(|this| {
            this.statements(continuing);
            if let Some(condition) = break_if.map(|it| this.condition(it)) {
                this.push(Shape::Plain, format!("break if {condition}"));
            }
        });
        self.body.has_continued = has_continued;

        let ending = braced(&continuing);
        let is_needed_later = |line: &&Line| matches!(&line.shape, Shape::Declaration { name, .. } if mentions(&ending, name));
        if body.iter().filter(is_needed_later).any(|line| line.follows_continue) {
            self.lack("a value for `continuing` that `continue` passes by");
        }
        let update = match &continuing[..] {
            [] => Some(""),
            [Line { code, shape: Shape::Simple, .. }]
                if !body.iter().any(|it| is_needed_later(&it)) =>
            {
                Some(&**code)
            }
            _ => None,
        };
        let code = match update.filter(|_| self.tends(Habit::Control, 85)) {
            Some(update) => self.headed_loop(&body, update),
            None => {
                if self.tends(Habit::Optional, 30) || !continuing.is_empty() {
                    body.push(Line {
                        code: format!("continuing {ending}"),
                        shape: Shape::Braced,
                        follows_continue: false,
                    });
                }
                format!("loop {}", braced(&body))
            }
        };
        self.push(Shape::Braced, code);
    }

    /// A `for` or a `while`.
    fn headed_loop(&mut self, body: &[Line], update: &str) -> String {
        let (condition, body) = match body {
            [Line { shape: Shape::Branch { goes_on: Some(condition) }, .. }, rest @ ..] => {
                (Some(condition.clone()), rest)
            }
            _ => (None, body),
        };
        if let Some(condition) =
            condition.clone().filter(|_| update.is_empty() && self.dice.percent(75))
        {
            return format!("while {} {}", self.head(condition), braced(body));
        }
        let end = self.body.statements;
        let start = self.body.lines.pop_if(|line| match line.shape {
            Shape::Simple => true,
            Shape::Declaration { last_use, .. } => last_use <= end,
            _ => false,
        });
        let [start, condition] =
            [start.map(|it| it.code), condition.map(|it| it.code)].map(Option::unwrap_or_default);
        format!("for ({start}; {condition}; {update}) {}", braced(body))
    }
}
