//! A row of the tables of statements.

use crate::Feature;
use crate::body::Body;

/// One kind of statement. It may still decline, with `None`.
pub(super) struct Rule {
    pub weight: u32,
    /// What the case must have, if anything.
    pub needs: Option<Feature>,
    pub applies: fn(&Body) -> bool,
    pub build: fn(&mut Body) -> Option<()>,
}

pub(super) const fn rule(weight: u32, build: fn(&mut Body) -> Option<()>) -> Rule {
    Rule { weight, needs: None, applies: |_| true, build }
}

impl Rule {
    pub(super) const fn with(self, feature: Feature) -> Self {
        Self { needs: Some(feature), ..self }
    }

    pub(super) const fn when(self, applies: fn(&Body) -> bool) -> Self {
        Self { applies, ..self }
    }
}
