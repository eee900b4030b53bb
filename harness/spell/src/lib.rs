//! Writes WGSL and GLSL that put naga's front ends, constant evaluator and validator to the test.
//!
//! [`spell`] writes a case in one of many ways that mean the same, [`folds`] gives each of its
//! operations constant operands, and [`trials`] breaks rules of the specification. [`spell_glsl`] is
//! `spell` for GLSL. This crate runs no front end, and knows nothing of emitters or checks.

#![warn(missing_docs)]

mod dice;
mod dress;
mod folding;
mod glsl;
mod printer;
mod rules;
mod style;
mod tokens;

pub use folding::{Fold, Timed, folds};
pub use glsl::{Glsl, GlslHabit, Reader, spell_glsl};
pub use printer::{Spelled, entry_name, spell};
pub use rules::{Trial, every_trial, trials};
pub use style::{Habit, Habits, Style};
pub use tokens::without_names;
