//! What the generator may say.

/// Narrows what is generated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The known bugs to keep off. All of them by default.
    pub fences: Vec<Fence>,
}

impl Default for Config {
    fn default() -> Self {
        Self { fences: Fence::ALL.to_vec() }
    }
}

/// Keeps the generator off one known bug, which would otherwise hide others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fence {}

impl Fence {
    /// Every fence.
    pub const ALL: &[Self] = &[];

    /// The name by which a known finding refers to this fence.
    pub fn name(self) -> &'static str {
        match self {}
    }
}

impl crate::Case {
    /// Generates the case that `bytes` stand for.
    pub fn generate(_bytes: &[u8], _config: &Config) -> Self {
        Self::default()
    }
}
