//! The list of edits that a pass gives.

use std::ops::Range;

use crate::draft::Draft;

type Apply<'a> = dyn Fn(&mut Draft, Range<usize>) -> Option<()> + Sync + 'a;

/// A numbered list of edits. `None` from one means that it does not apply.
pub(crate) struct Edits<'a> {
    pub count: usize,
    /// Whether neighbours may be applied together.
    pub combine: bool,
    pub apply: Box<Apply<'a>>,
}

impl<'a> Edits<'a> {
    /// Alternatives, tried one at a time.
    pub(super) fn each<T: Sync + 'a>(
        edits: impl IntoIterator<Item = T>,
        apply: impl Fn(&mut Draft, &T) -> Option<()> + Sync + 'a,
    ) -> Self {
        Self {
            combine: false,
            ..Self::together(edits, move |draft, edits| apply(draft, &edits[0]))
        }
    }

    /// Edits that do not get in each other's way.
    pub(super) fn together<T: Sync + 'a>(
        edits: impl IntoIterator<Item = T>,
        apply: impl Fn(&mut Draft, &[T]) -> Option<()> + Sync + 'a,
    ) -> Self {
        let edits: Vec<T> = edits.into_iter().collect();
        let count = edits.len();
        Self {
            count,
            combine: true,
            apply: Box::new(move |draft, range| apply(draft, &edits[range])),
        }
    }
}
