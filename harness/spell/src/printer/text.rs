//! Pieces of WGSL, and where the grammar wants brackets round them.

use std::fmt;

/// The rule of the grammar that an expression comes from, from the tightest to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Primary,
    Unary,
    Product,
    Sum,
    Shift,
    Comparison,
    /// One of `&`, `|`, `^`, `&&` and `||`, which each chain only with themselves.
    Chain(&'static str),
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Text {
    pub code: String,
    level: Level,
}

impl Text {
    pub fn primary(code: impl Into<String>) -> Self {
        Self { code: code.into(), level: Level::Primary }
    }

    pub fn bracketed(self) -> Self {
        Self::primary(format!("({self})"))
    }

    fn up_to(self, level: Level) -> Self {
        if self.level <= level { self } else { self.bracketed() }
    }

    pub fn prefixed(self, operator: &str) -> Self {
        let operand = self.up_to(Level::Unary);
        let gap = if operand.code.starts_with(operator) { " " } else { "" };
        Self { code: format!("{operator}{gap}{operand}"), level: Level::Unary }
    }

    /// With an index or a member.
    pub fn suffixed(self, suffix: &str) -> Self {
        Self::primary(self.up_to(Level::Primary).code + suffix)
    }

    pub fn binary(self, operator: &'static str, right: Self) -> Self {
        use Level::{Chain, Comparison, Product, Shift, Sum, Unary};
        let (level, loosest_left, loosest_right) = match operator {
            "*" | "/" | "%" => (Product, Product, Unary),
            "+" | "-" => (Sum, Sum, Product),
            "<<" | ">>" => (Shift, Unary, Unary),
            "&" | "|" | "^" => (Chain(operator), Unary, Unary),
            "&&" | "||" => (Chain(operator), Comparison, Comparison),
            // `a < b >> c` would begin with the template `a<b>`.
            "<" if right.code.contains(">>") => (Comparison, Shift, Sum),
            _ => (Comparison, Shift, Shift),
        };
        let is_chained = matches!(level, Chain(_)) && self.level == level;
        let left = if is_chained { self } else { self.up_to(loosest_left) };
        Self { code: format!("{left} {operator} {}", right.up_to(loosest_right)), level }
    }

    /// The items of a list. `a < b, c > d` would be a template.
    pub fn listed(items: Vec<Self>) -> String {
        let last_closer = items.iter().rposition(|item| item.code.contains('>')).unwrap_or(0);
        let items = items.into_iter().enumerate().map(|(index, item)| {
            let opens = index < last_closer && item.code.contains(" < ");
            if opens { item.up_to(Level::Shift).code } else { item.code }
        });
        Vec::from_iter(items).join(", ")
    }

    /// As an argument of a template, which a bare `>` would end.
    pub fn in_template(self) -> Self {
        if self.code.contains(">>") { self.up_to(Level::Sum) } else { self }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code)
    }
}

/// What the context of a constant does to an abstract value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Nothing, so the value must bring its type along.
    Exact,
    /// It makes it `i32` or `f32`.
    Inferred,
    /// It converts it to the type that the IR has.
    Converted,
    /// The value must be abstract, and a float must look like one.
    Abstract,
}

/// A statement.
#[derive(Clone, Debug)]
pub struct Line {
    /// Without the semicolon.
    pub code: String,
    pub shape: Shape,
    /// A `continue` of the loop around it comes before it.
    pub follows_continue: bool,
}

/// What the statement around a line needs to know of it.
#[derive(Clone, Debug)]
pub enum Shape {
    /// An assignment or a call, which may stand in the head of a `for`.
    Simple,
    /// For a variable, `last_use` is the number of the last statement that names it.
    Declaration { name: String, last_use: usize },
    /// Any other that ends in a semicolon.
    Plain,
    /// An `if`. Where all that it does is to leave a loop, with the condition for going on.
    Branch { goes_on: Option<Text> },
    /// Any other that ends in a brace.
    Braced,
}

/// A block, with its braces.
pub fn braced(lines: &[Line]) -> String {
    let mut block = String::from("{");
    for Line { code, shape, .. } in lines {
        block += "\n    ";
        block += &code.replace('\n', "\n    ");
        if !matches!(shape, Shape::Branch { .. } | Shape::Braced) {
            block.push(';');
        }
    }
    block + if lines.is_empty() { "}" } else { "\n}" }
}

#[cfg(test)]
mod tests {
    use super::Text;

    #[test]
    fn brackets_stand_only_where_the_grammar_wants_them() {
        let pair = |operator| Text::primary("a").binary(operator, Text::primary("b"));
        for (left, operator, right, expected) in [
            ("-", "-", "-", "a - b - (a - b)"),
            ("*", "+", "%", "a * b + a % b"),
            ("+", "<<", "*", "(a + b) << (a * b)"),
            ("&", "&", "|", "a & b & (a | b)"),
            ("||", "&&", "<", "(a || b) && a < b"),
            ("<<", "<", ">>", "a << b < (a >> b)"),
        ] {
            assert_eq!(pair(left).binary(operator, pair(right)).code, expected);
        }
        assert_eq!(Text::listed(vec![pair("<"), pair(">"), pair("<")]), "(a < b), a > b, a < b");
    }
}
