//! WebGPU's vertex formats, by their names.

/// What the bits of a vertex format's channels stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexChannel {
    Uint,
    Sint,
    Unorm,
    Snorm,
    Float,
}

/// One attribute's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexFormat {
    pub channel: VertexChannel,
    /// The bits of each channel, the lowest first.
    pub widths: Vec<u32>,
    /// Blue comes first, and red third.
    pub is_bgra: bool,
}

impl VertexFormat {
    /// The format called `name`, such as `unorm8x4`. Those of `f64` are not WebGPU's.
    pub fn named(name: &str) -> Option<Self> {
        use VertexChannel::*;
        let (kind, shape) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
        let kinds =
            [("uint", Uint), ("sint", Sint), ("unorm", Unorm), ("snorm", Snorm), ("float", Float)];
        let channel = kinds.iter().find(|it| it.0 == kind)?.1;
        let (bits, count) = shape.split_once('x').unwrap_or((shape, ""));
        let widths = match (channel, bits, count) {
            (Unorm | Snorm, "10-10-10-2", "") => vec![10, 10, 10, 2],
            (Unorm, "8", "4-bgra") => vec![8; 4],
            (Uint | Sint | Unorm | Snorm, "8", "" | "2" | "4")
            | (_, "16", "" | "2" | "4")
            | (Uint | Sint | Float, "32", "" | "2" | "3" | "4") => {
                vec![bits.parse().ok()?; count.parse().unwrap_or(1)]
            }
            _ => return None,
        };
        Some(Self { channel, widths, is_bgra: count == "4-bgra" })
    }

    pub fn bytes(&self) -> usize {
        self.widths.iter().sum::<u32>() as usize / 8
    }
}
