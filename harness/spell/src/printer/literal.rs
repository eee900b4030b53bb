//! Literals, and the numbers in attributes.

use naga::{Literal, Scalar};

use super::numbers;
use super::state::Printer;
use super::text::{Fit, Text};
use crate::style::Habit;

impl Printer<'_> {
    pub fn literal(&mut self, literal: Literal, fit: Fit) -> Text {
        let scalar = literal.scalar();
        let may_be_abstract = match fit {
            Fit::Exact => false,
            Fit::Inferred => [Scalar::I32, Scalar::F32].contains(&scalar),
            Fit::Converted | Fit::Abstract => true,
        };
        let is_abstract =
            self.tends(Habit::Abstract, 75) && may_be_abstract || fit == Fit::Abstract;
        match (literal, numbers::integer(literal)) {
            (Literal::Bool(value), _) => Text::primary(value.to_string()),
            (_, Some(value)) if is_abstract && value <= i64::MAX.into() => self.integer(value, ""),
            (_, Some(value)) => self.concrete_integer(value, scalar),
            (_, None) => self.float(literal, is_abstract, fit),
        }
    }

    fn concrete_integer(&mut self, value: i128, scalar: Scalar) -> Text {
        // The least value has no literal, since the minus is an operator.
        let suffix = match scalar {
            Scalar::I32 if value != i32::MIN.into() => "i",
            Scalar::I64 if value != i64::MIN.into() => "li",
            Scalar::U32 => "u",
            Scalar::U64 => "lu",
            _ => "",
        };
        if !(suffix.is_empty() || self.tends(Habit::Abstract, 15) && value <= i64::MAX.into()) {
            return self.integer(value, suffix);
        }
        let (name, value) = (self.scalar_name(scalar), self.integer(value, ""));
        self.call(&name, vec![value])
    }

    fn integer(&mut self, value: i128, suffix: &str) -> Text {
        if value == i64::MIN.into() {
            return self.digits(value + 1, suffix).binary("-", Text::primary("1"));
        }
        // Only `folding` asks naga 31 for arithmetic of 64 bits, which it lacks.
        let is_small = (0..1 << 20).contains(&value) && !suffix.starts_with('l');
        if !(self.tends(Habit::LiteralForms, 25) && is_small) {
            return self.digits(value, suffix);
        }
        let other = 1 + self.dice.below(7) as i128;
        let (left, operator, right) = match self.dice.below(7) {
            0 => (value + other, "-", other),
            1 => (value - value / 2, "+", value / 2),
            2 => (value * other + other - 1, "/", other),
            3 => (value ^ other, "^", other),
            4 => (2 * value + other, "%", value + other),
            5 => (value & !other, "|", value & other),
            _ => return self.digits(value << other, suffix).binary(">>", self.digits(other, "")),
        };
        self.digits(left, suffix).binary(operator, self.digits(right, suffix))
    }

    fn digits(&mut self, value: i128, suffix: &str) -> Text {
        let digits = match self.tends(Habit::LiteralForms, 40) {
            true => numbers::odd_integer(value.unsigned_abs(), &mut self.dice),
            false => value.unsigned_abs().to_string(),
        };
        signed(value < 0, digits + suffix)
    }

    fn float(&mut self, literal: Literal, is_abstract: bool, fit: Fit) -> Text {
        let value = numbers::value(literal);
        let (magnitude, is_negative) = (value.abs(), value.is_sign_negative());
        if !value.is_finite() {
            return Text::primary(self.lack("an infinity or a NaN"));
        }
        let is_whole = value.fract() == 0.0 && magnitude < 2048.0 && !(is_negative && value == 0.0);
        if self.dice.percent(50) && is_whole && is_abstract && fit == Fit::Converted {
            return self.integer(value as i128, "");
        }
        // An abstract float has all the digits, so that it is the same number in its own type.
        let (plain, suffix) = match literal {
            _ if is_abstract => (format!("{magnitude:?}"), ""),
            Literal::F32(value) => (format!("{:?}", value.abs()), "f"),
            Literal::F16(_) => (format!("{magnitude:?}"), "h"),
            _ => (format!("{magnitude:?}"), "lf"),
        };
        if !is_abstract {
            self.enable_for(literal.scalar());
        }
        // naga 31 reads no hexadecimal `f16`. The table of rules asks for one.
        let digits = if self.tends(Habit::LiteralForms, 30) && suffix != "h" {
            numbers::hexadecimal(magnitude, !is_abstract, &mut self.dice)
        } else if self.tends(Habit::LiteralForms, 60) {
            numbers::odd_float(&plain, !is_abstract, &mut self.dice)
        } else {
            plain
        };
        signed(is_negative, digits + suffix)
    }

    /// A constant expression of any integer type.
    pub fn count(&mut self, value: u32) -> Text {
        if !self.tends(Habit::Attributes, 50) || value > i32::MAX as u32 {
            return Text::primary(value.to_string());
        }
        let suffix = self.dice.pick(&["", "u", "i"]);
        let text = self.integer(value.into(), suffix);
        if !self.tends(Habit::Constants, 40) {
            return text;
        }
        let name = self.fresh("k");
        self.declarations.push(format!("const {name} = {text};"));
        Text::primary(name)
    }

    /// An attribute with a number, and a space after it.
    pub fn attribute(&mut self, name: &str, value: u32) -> String {
        let value = self.count(value);
        format!("@{} ", self.call(name, vec![value]))
    }
}

fn signed(is_negative: bool, digits: String) -> Text {
    let text = Text::primary(digits);
    if is_negative { text.prefixed("-") } else { text }
}
