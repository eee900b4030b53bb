//! Sampling, gathering and comparing.
//!
//! WebGPU gives no accuracy for these. The tolerances are those of fixed-point filtering hardware.

use std::array::from_fn;

use naga::{ImageDimension, Scalar};

use super::{Image, cube};
use crate::ops::less;
use crate::value::{Cell, Format, Real};
use crate::{Address, Compare, Sampler};

/// How far off a position may be, in texels: the least precision that Vulkan allows.
const SUBTEXEL: f64 = 1.0 / 16.0;
/// How far off a filter's result may be, relative to its largest texel.
const FILTER_ERROR: f64 = 1.0 / 128.0;
/// How far off a normalised texel may be, where it passes through 16 bits of fixed point.
const FIXED_POINT_ERROR: f64 = 1.0 / 16384.0;
/// A device may clamp a bias that is larger.
const MOST_BIAS: f64 = 15.0;

type Interval = (f64, f64);
type Color = [Cell; 4];

pub enum Level<'a> {
    Exact(Real),
    /// With a bias.
    Gradient([&'a [Cell]; 2], Real),
}

/// One `ImageSample` of one invocation.
pub struct Sample<'a> {
    pub image: &'a Image,
    pub cells: &'a [Cell],
    pub sampler: Sampler,
    pub coordinate: &'a [Cell],
    pub layer: (i128, i128),
    pub offset: [i64; 3],
    pub level: Level<'a>,
    pub gather: Option<usize>,
    pub reference: Option<Real>,
    pub clamp_to_edge: bool,
}

fn hull(colors: impl IntoIterator<Item = Option<Color>>) -> Option<Color> {
    colors.into_iter().reduce(|a, b| a.zip(b).map(|(a, b)| from_fn(|at| a[at].join(b[at]))))?
}

/// Every way to take one item from each of three lists.
fn combinations<T: Copy>([xs, ys, zs]: &[Vec<T>; 3]) -> impl Iterator<Item = [T; 3]> {
    xs.iter().flat_map(move |&x| ys.iter().flat_map(move |&y| zs.iter().map(move |&z| [x, y, z])))
}

impl Sample<'_> {
    /// `None` where nothing is specified.
    pub fn evaluate(&self) -> Option<Color> {
        let is_cube = self.image.dim == ImageDimension::Cube;
        let mut at = from_fn(|axis| self.coordinate.get(axis).map(|it| it.real(Format::Single)));
        let (faces, mut face) = (if is_cube { 6 } else { 1 }, 0);
        if is_cube {
            let (on, [u, v]) = cube::project(self.coordinate)?;
            (face, at) = (on, [Some(u), Some(v), None]);
        }
        let last = (self.image.size[2] / faces) as i128 - 1;
        let layer = self.layer.0.clamp(0, last);
        if layer != self.layer.1.clamp(0, last) {
            return None;
        }
        let (low, high) = self.levels()?;
        hull((low..=high).map(|level| self.at_level(level, at, layer as usize * faces + face)))
    }

    /// The lowest and highest mip level that may be chosen.
    fn levels(&self) -> Option<(usize, usize)> {
        let (low, high) = match self.level {
            Level::Exact(level) => level.operand().map(|(a, b)| (a - SUBTEXEL, b + SUBTEXEL))?,
            Level::Gradient(..) if self.image.dim == ImageDimension::Cube => (0.0, f64::INFINITY),
            Level::Gradient(gradients, bias) => {
                // Vulkan allows any scale from the largest component to the root of 2 times the sum.
                let (mut least, mut most) = (0.0f64, 0.0f64);
                for gradient in gradients {
                    let mut sum = 0.0;
                    for (cell, side) in gradient.iter().zip(self.image.size) {
                        let (low, high) =
                            crate::ops::float::abs(cell.real(Format::Single)).operand()?;
                        least = least.max(low * side as f64);
                        sum += high * side as f64;
                    }
                    most = most.max(sum);
                }
                let (low, high) = bias.operand()?;
                (
                    least.log2() - 0.25 + low.min(MOST_BIAS),
                    most.log2() + 0.75 + high.max(-MOST_BIAS),
                )
            }
        };
        let nearest = |level: f64| (level.round() as usize).min(self.image.levels - 1);
        Some((nearest(low), nearest(high)))
    }

    fn at_level(&self, level: usize, at: [Option<Real>; 3], layer: usize) -> Option<Color> {
        let filters = self.sampler.linear || self.gather.is_some();
        let mut positions = [vec![0.0], vec![0.0], vec![layer as f64]];
        for (axis, side) in self.image.size(level).into_iter().enumerate() {
            if let Some(coordinate) = at[axis] {
                positions[axis] =
                    self.positions(coordinate, side as f64, self.offset[axis], filters)?;
            }
        }
        hull(combinations(&positions).map(|position| {
            let corner = position.map(|it| it.floor() as i64);
            match self.gather {
                Some(component) => Some([[0, 1], [1, 1], [1, 0], [0, 0]].map(|[x, y]| {
                    let color = self.fetch(level, [corner[0] + x, corner[1] + y, corner[2]]);
                    color[if self.reference.is_some() { 0 } else { component }]
                })),
                None if filters => self.filter(level, position),
                None => Some(self.fetch(level, corner)),
            }
        }))
    }

    /// Along one axis, in texels: both ends of where the sample may be, and each whole number
    /// between them. Between two of these the result is constant or linear.
    fn positions(
        &self,
        coordinate: Real,
        side: f64,
        offset: i64,
        filters: bool,
    ) -> Option<Vec<f64>> {
        let (low, high) = coordinate.operand()?;
        let place = |end: f64, error: f64| {
            let texels =
                if self.clamp_to_edge { (end * side).clamp(0.5, side - 0.5) } else { end * side };
            texels + offset as f64 + error - if filters { 0.5 } else { 0.0 }
        };
        let (low, high) = (place(low, -SUBTEXEL), place(high, SUBTEXEL));
        // Far out, fixed point overflows. On a cube, a filter at an edge reads the next face.
        let leaves_face = self.image.dim == ImageDimension::Cube
            && (low < 0.0 || high >= side - if filters { 1.0 } else { 0.0 });
        if high - low > 2.0 || high.max(-low) > 4096.0 || leaves_face {
            return None;
        }
        let whole = (low.ceil() as i64..=high.floor() as i64).map(|it| it as f64);
        Some([low, high].into_iter().chain(whole).collect())
    }

    fn filter(&self, level: usize, position: [f64; 3]) -> Option<Color> {
        let taps = position.map(|it| {
            let (whole, part) = (it.floor() as i64, it - it.floor());
            if part == 0.0 {
                vec![(whole, 1.0)]
            } else {
                vec![(whole, 1.0 - part), (whole + 1, part)]
            }
        });
        let colors = combinations(&taps).map(|tap| {
            (self.fetch(level, tap.map(|it| it.0)), tap.iter().map(|it| it.1).product::<f64>())
        });
        if self.reference.is_some() {
            // How comparisons are weighted is left to the implementation.
            return hull(colors.map(|(color, _)| Some(color))).map(|color| {
                color.map(|it| widened(it.real(Format::Single).bounds(), FILTER_ERROR))
            });
        }
        let (mut sums, mut largest) = ([Some((0.0, 0.0)); 4], [0.0f64; 4]);
        for (color, weight) in colors {
            for at in 0..4 {
                let bounds = color[at].real(Format::Single).operand();
                largest[at] = bounds.map_or(0.0, |(low, high)| largest[at].max(high).max(-low));
                sums[at] = sums[at]
                    .zip(bounds)
                    .map(|(sum, it)| (sum.0 + weight * it.0, sum.1 + weight * it.1));
            }
        }
        let rounding = 3.0 * self.image.texel.step();
        Some(from_fn(|at| widened(sums[at], largest[at] * FILTER_ERROR + rounding)))
    }

    /// One texel, after the address mode and any comparison.
    fn fetch(&self, level: usize, position: [i64; 3]) -> Color {
        let (size, texel) = (self.image.size(level), self.image.texel);
        let [x, y, z] = from_fn(|axis| {
            let (at, side) = (position[axis], size[axis] as i64);
            (match self.sampler.address {
                Address::ClampToEdge => at.clamp(0, side - 1),
                Address::Repeat => at.rem_euclid(side),
                Address::MirrorRepeat => {
                    at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side))
                }
            }) as usize
        });
        let index = self.image.texels_before(level) + (z * size[1] + y) * size[0] + x;
        let mut color = texel.decode(&self.cells[index * texel.channels()..][..texel.channels()]);
        if texel.step() > 0.0 {
            for cell in &mut color[..texel.channels()] {
                *cell = widened(cell.real(Format::Single).bounds(), FIXED_POINT_ERROR);
            }
        }
        self.reference.map_or(color, |reference| [self.compare(reference, color[0]); 4])
    }

    fn compare(&self, reference: Real, depth: Cell) -> Cell {
        let operands = reference.operand().zip(depth.real(Format::Single).operand());
        let (Some(((low, high), depth)), Some(compare)) = (operands, self.sampler.compare) else {
            return Cell::Any;
        };
        // Against a normalised format the reference may be clamped to 0..=1.
        match less((low.min(1.0), high.max(0.0)), depth) {
            Some(less) => {
                let passes = less == matches!(compare, Compare::Less);
                crate::ops::convert::convert(Scalar::BOOL, Scalar::F32, passes.into())
            }
            None => Real::between(Format::Single, 0.0, 1.0).into(),
        }
    }
}

fn widened(interval: Option<Interval>, by: f64) -> Cell {
    interval
        .map_or(Cell::Any, |(low, high)| Real::between(Format::Single, low - by, high + by).into())
}
