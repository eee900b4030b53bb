//! One invocation of a vertex or fragment stage.

use crate::value::Cell;

/// Invocations run four at a time. Fragments are then a square, with x growing fastest.
pub const QUAD: usize = 4;

/// What an invocation is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duty {
    /// Its writes count.
    #[default]
    Live,
    /// It is too near an edge to say which of the other two it is.
    Doubtful,
    /// It only completes a quad, for derivatives, and writes nothing.
    Helper,
}

#[derive(Clone, Debug)]
pub struct Invocation {
    /// The cells of every argument, in order.
    pub inputs: Vec<Cell>,
    pub duty: Duty,
}

#[derive(Clone, Debug)]
pub struct Returned {
    pub outputs: Vec<Cell>,
    /// Whether it got past every `discard`, if that is specified.
    pub survives: Option<bool>,
}
