//! The options of naga's GLSL back end.

/// What the GLSL back end is asked for, besides what [`WriterOptions`](crate::WriterOptions) has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct GlslOptions {
    /// The oldest version to write. A shader that needs more gets the first later one that has it.
    pub version: GlslVersion,
    /// The bits of `naga::back::glsl::WriterFlags`.
    pub flags: u32,
}

/// A version of GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum GlslVersion {
    /// ES 3.00, with WebGL's rules.
    WebGl,
    /// ES, such as 310.
    Es(u16),
    /// Desktop GLSL, such as 450.
    Core(u16),
}

impl GlslOptions {
    /// `ADJUST_COORDINATE_SPACE` and `FORCE_POINT_SIZE`, which wgpu always sets and a draw needs.
    pub const FOR_DRAWS: u32 = 0x21;

    /// Whether texture loads are checked. wgpu asks for that only from desktop GLSL 4.30 on.
    pub fn checks_image_loads(self) -> bool {
        matches!(self.version, GlslVersion::Core(430..))
    }
}

impl Default for GlslOptions {
    fn default() -> Self {
        Self { version: GlslVersion::WebGl, flags: Self::FOR_DRAWS }
    }
}
