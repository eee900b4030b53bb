//! Ways round naga's known bugs, so that one bug does not hide what lies behind it.
//!
//! A trip first takes every detour that applies. If that goes well, it is made again without each
//! one, and a failure then names the detour: the bug is pinned by its cure, not by its looks.

/// The detours of one trip.
#[derive(Default)]
pub struct Detours {
    lifted: bool,
    left_out: Option<&'static str>,
    taken: Vec<&'static str>,
}

impl Detours {
    /// Every detour, or none if they are `lifted`.
    pub fn new(lifted: bool) -> Self {
        Self { lifted, ..Self::default() }
    }

    /// The same but for this one.
    pub fn without(self, name: &'static str) -> Self {
        Self { left_out: Some(name), ..self }
    }

    /// Runs `rewrite`, which says whether it changed anything. Returns that.
    pub fn take(&mut self, name: &'static str, rewrite: impl FnOnce() -> bool) -> bool {
        let changed = !self.lifted && self.left_out != Some(name) && rewrite();
        self.taken.extend(changed.then_some(name));
        changed
    }

    /// Whether to keep off a shape that no fix has mended, or that only some texts have.
    pub fn avoid(&mut self, name: &'static str) -> bool {
        self.taken.push(name);
        self.left_out != Some(name)
    }

    pub fn taken(self) -> Vec<&'static str> {
        self.taken
    }
}
