//! The text of an expression, and how tightly it binds.

use std::fmt;

const UNARY: u8 = 1;
const CHOICE: u8 = 13;
/// GLSL's binary operators, from the tightest.
const LEVELS: [&[&str]; 11] = [
    &["*", "/", "%"],
    &["+", "-"],
    &["<<", ">>"],
    &["<", "<=", ">", ">="],
    &["==", "!="],
    &["&"],
    &["^"],
    &["|"],
    &["&&"],
    &["^^"],
    &["||"],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    text: String,
    level: u8,
}

impl Code {
    /// A name, or anything else that needs no brackets.
    pub fn primary(text: impl Into<String>) -> Self {
        Self { text: text.into(), level: 0 }
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::primary(format!("{name}({})", list(arguments)))
    }

    /// With a swizzle, a member or a subscript.
    pub fn then(&self, suffix: impl fmt::Display) -> Self {
        Self::primary(format!("{}{suffix}", self.within(0)))
    }

    pub fn after(&self, operator: &str) -> Self {
        let operand = self.within(UNARY);
        let space = if operand.starts_with(operator) { " " } else { "" };
        Self { text: format!("{operator}{space}{operand}"), level: UNARY }
    }

    pub fn binary(&self, operator: &str, right: &Self) -> Self {
        let place =
            LEVELS.iter().position(|it| it.contains(&operator)).expect("an operator of GLSL");
        let level = UNARY + 1 + place as u8;
        Self {
            text: format!("{} {operator} {}", self.within(level), right.within(level - 1)),
            level,
        }
    }

    pub fn choose(&self, accept: &Self, reject: &Self) -> Self {
        Self { text: format!("{} ? {accept} : {reject}", self.within(CHOICE - 1)), level: CHOICE }
    }

    fn within(&self, level: u8) -> String {
        if self.level <= level { self.text.clone() } else { format!("({self})") }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|it| it.to_string())).join(", ")
}
