//! Witnesses of the order of evaluation.
//!
//! A witness is a call that returns its argument if it is called in its turn, and else another value.

use naga::{Scalar, TypeInner};

use super::state::{Expr, Printer, Time, Turns};
use super::text::Text;
use crate::style::Habit;

impl Printer<'_> {
    /// Runs `write`, which writes the expressions of one statement in WGSL's order.
    pub fn in_turns<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        if self.tends(Habit::Turns, 30) {
            self.body.turns = Some(Turns { counter: self.fresh("t"), next: 0 });
        }
        let written = write(self);
        if let Some(Turns { counter, next: 1.. }) = self.body.turns.take() {
            self.declare(&counter, format!("var {counter} = 0u"));
        }
        written
    }

    pub fn maybe_witnessed(&mut self, handle: Expr, text: Text) -> Text {
        match *self.ty(handle) {
            TypeInner::Scalar(scalar @ (Scalar::I32 | Scalar::U32 | Scalar::BOOL))
                if self.body.turns.is_some()
                    && self.time(handle) == Time::Run
                    && self.dice.percent(70) =>
            {
                self.witness(scalar, text, true)
            }
            _ => text,
        }
    }

    /// A condition, perhaps behind an operand of `&&` or `||` that must not be evaluated.
    pub fn maybe_short_circuited(&mut self, condition: impl FnOnce(&mut Self) -> Text) -> Text {
        if !(self.dice.percent(60) && self.body.turns.is_some()) {
            return condition(self);
        }
        let (first, inner, outer) = self.dice.pick(&[("true", "||", "&&"), ("false", "&&", "||")]);
        let first = self.witness(Scalar::BOOL, Text::primary(first), true);
        let skipped = self.witness(Scalar::BOOL, Text::primary("true"), false);
        let condition = condition(self);
        first.binary(inner, skipped).binary(outer, self.witness(Scalar::BOOL, condition, true))
    }

    fn witness(&mut self, scalar: Scalar, value: Text, is_called: bool) -> Text {
        let Some(Turns { counter, next }) = &mut self.body.turns else { return value };
        let arguments =
            vec![Text::primary(format!("&{counter}")), Text::primary(format!("{next}u")), value];
        *next += u32::from(is_called);
        let (ty, not) = match scalar {
            Scalar::I32 => ("i32", '~'),
            Scalar::U32 => ("u32", '~'),
            _ => ("bool", '!'),
        };
        let name = format!("in_turn_{ty}");
        if self.witnesses.insert(ty) {
            self.declarations.push(format!(
                "fn {name}(calls: ptr<function, u32>, turn: u32, value: {ty}) -> {ty} {{\n    \
                 *calls = *calls + 1u;\n    return select({not}value, value, *calls == turn + 1u);\n}}"
            ));
        }
        self.call(&name, arguments)
    }
}
