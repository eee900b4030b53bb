//! Textures: their layout, their formats, and sampling.

mod cube;
mod sample;
mod texel;

pub use sample::{Level, Sample};

use naga::proc::BoundsCheckPolicy;
use naga::{ImageClass, ImageDimension, ImageQuery, Scalar, StorageFormat};

use crate::Texture;
use crate::memory::{Choice, Leaf, Pointer, Spreads};
use crate::value::Cell;
use texel::Texel;

/// The layout of a texture's cells: level after level, then z or layer, y, x and channel.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub texel: Texel,
    pub levels: usize,
    pub samples: usize,
    dim: ImageDimension,
    size: [usize; 3],
}

impl Image {
    /// `None` if no texture can have this size.
    pub fn new(texture: &Texture, dim: ImageDimension) -> Option<Self> {
        let [width, height, depth] = texture.size;
        let is_cube = width == height && depth % 6 == 0;
        let possible = texture.size.iter().all(|side| (1..=1 << 16).contains(side))
            && (1..=17).contains(&texture.levels)
            && texture.samples > 0
            && (dim != ImageDimension::Cube || is_cube);
        possible.then(|| Self {
            texel: Texel::new(texture.format),
            levels: texture.levels as usize,
            samples: texture.samples as usize,
            dim,
            size: texture.size.map(|side| side as usize),
        })
    }

    /// Whether a variable of `class` can be bound to this texture, whose format is `format`.
    pub fn suits(&self, class: ImageClass, format: StorageFormat) -> bool {
        match class {
            ImageClass::Sampled { kind, .. } => self.texel.scalar() == Scalar { kind, width: 4 },
            ImageClass::Depth { .. } | ImageClass::External => self.texel.scalar() == Scalar::F32,
            ImageClass::Storage { format: declared, .. } => declared == format,
        }
    }

    /// Width, height, and depth or layers.
    fn size(&self, level: usize) -> [usize; 3] {
        let [width, height, depth] = self.size.map(|side| (side >> level).max(1));
        [width, height, if self.dim == ImageDimension::D3 { depth } else { self.size[2] }]
    }

    /// The number of texels in the levels before `level`.
    fn texels_before(&self, level: usize) -> usize {
        (0..level).map(|level| self.size(level).iter().product::<usize>()).sum()
    }

    pub fn cells(&self) -> usize {
        self.texels_before(self.levels) * self.texel.channels()
    }

    /// Each cell's place in the texture's bytes, and its channel.
    pub fn leaves(&self) -> impl Iterator<Item = (Leaf, usize)> {
        let channels = self.texel.channels();
        (0..self.cells()).map(move |cell| {
            let texel = if self.samples > 1 { 0 } else { cell / channels };
            (self.texel.leaf(texel, cell % channels), cell % channels)
        })
    }

    /// A cell of level 0, the only one that is ever written, such as `[3, 1, 0].g`.
    pub fn path(&self, cell: usize) -> String {
        let (texel, [width, height, _]) = (cell / self.texel.channels(), self.size);
        let channel = ["r", "g", "b", "a"][self.texel.component(cell % self.texel.channels())];
        let (x, y, z) = (texel % width, texel / width % height, texel / (width * height));
        format!("[{x}, {y}, {z}].{channel}")
    }

    /// A pointer to a texel of `texture`, and whether `policy` had a say in it.
    pub fn locate(
        &self,
        spreads: &mut Spreads,
        texture: Pointer,
        level: usize,
        position: [(i128, i128); 3],
        policy: BoundsCheckPolicy,
    ) -> (Pointer, bool) {
        let mut stride = self.texel.channels();
        let mut pointer =
            Pointer { offset: (self.texels_before(level) * stride) as u32, ..texture };
        let mut checked = false;
        for (range, length) in position.into_iter().zip(self.size(level)) {
            let choice = Choice::new(range, length, policy);
            checked |= choice.checked;
            pointer = spreads.step(pointer, choice, stride);
            stride *= length;
        }
        (pointer, checked)
    }

    pub fn query(&self, query: ImageQuery, (level, highest): (i128, i128), out: &mut [Cell]) {
        let faces = if self.dim == ImageDimension::Cube { 6 } else { 1 };
        let answer = match query {
            ImageQuery::Size { .. }
                if level != highest || !(0..self.levels as i128).contains(&level) =>
            {
                return out.fill(Cell::Any);
            }
            ImageQuery::Size { .. } => self.size(level as usize),
            ImageQuery::NumLevels => [self.levels; 3],
            ImageQuery::NumLayers => [self.size[2] / faces; 3],
            ImageQuery::NumSamples => [self.samples; 3],
        };
        crate::ops::fill(out, |axis| Cell::Int(answer[axis] as u64));
    }
}
