//! The colour and depth targets: what fragments leave in each sample, and the resolved result.

use std::collections::BTreeMap;

use naga::{
    BuiltIn, EarlyDepthTest, ImageDimension, ResourceBinding, Scalar, ScalarKind, StorageFormat,
};
use naga_case::{ColorTarget, Draw};

use super::fragments::{Fragment, float, interval};
use super::primitive::{Interval, both};
use super::stage::Signature;
use crate::error::{Error, Result};
use crate::invocation::Returned;
use crate::ops::convert;
use crate::output::Form;
use crate::texture::Image;
use crate::value::{Cell, Format};
use crate::{Field, Output, Texture};

/// One target.
struct Plane {
    format: StorageFormat,
    channels: usize,
    /// Pixel after pixel, then sample, then channel. Each with whether it may have been written.
    cells: Vec<(Cell, bool)>,
}

pub struct Targets<'a> {
    draw: &'a Draw,
    colors: Vec<(ColorTarget, Plane)>,
    depth: Plane,
    /// A fragment's depth lay outside the viewport's range, so it matters whether that is clamped.
    pub needed_clamp: bool,
}

impl Plane {
    fn new(draw: &Draw, format: StorageFormat, channels: usize) -> Self {
        let clear = match Scalar::from(format).kind {
            ScalarKind::Float => {
                float(Format::Single, Some((Draw::CLEAR_FLOAT, Draw::CLEAR_FLOAT)))
            }
            _ => Cell::Int(Draw::CLEAR_INTEGER.into()),
        };
        let samples = (draw.size[0] * draw.size[1] * draw.samples) as usize;
        Self { format, channels, cells: vec![(clear, false); samples * channels] }
    }

    fn write(
        &mut self,
        sample: usize,
        channel: usize,
        happens: Option<bool>,
        new: impl Fn(Cell) -> Cell,
    ) {
        if happens != Some(false) {
            let (cell, written) = &mut self.cells[sample * self.channels + channel];
            (*cell, *written) =
                (if happens.is_some() { new(*cell) } else { cell.join(new(*cell)) }, true);
        }
    }

    fn output(&self, draw: &Draw, name: String) -> Option<Output> {
        let (format, [width, height]) = (self.format, draw.size);
        let texture =
            Texture { format, size: [width, height, 1], levels: 1, samples: 1, texels: &[] };
        let image = Image::new(&texture, ImageDimension::D2)?;
        let per_pixel = self.channels * draw.samples as usize;
        let field = |(index, (leaf, channel))| {
            let pixel = &self.cells[index / self.channels * per_pixel..][..per_pixel];
            let samples: Vec<_> = pixel.iter().skip(channel).step_by(self.channels).collect();
            let written = samples.iter().any(|it| it.1);
            let cell = match format {
                StorageFormat::Rgba16Float => {
                    let share = 1.0 / f64::from(draw.samples);
                    let mean = sum(samples.iter().map(|it| scaled(interval(it.0), share)), written);
                    float(Format::Half, mean)
                }
                _ => samples[0].0,
            };
            Field { written, ..Field::new(leaf, cell, true, &[]) }
        };
        let fields = image.leaves().enumerate().map(field).collect();
        Some(Output { name, form: Form::Texture(image), fields })
    }
}

fn scaled(value: Interval, by: f64) -> Interval {
    value.map(|(low, high)| (low * by, high * by))
}

/// A sum that a device, if it `rounds`, may compute in `f16`.
fn sum(terms: impl Iterator<Item = Interval>, rounds: bool) -> Interval {
    let (mut low, mut high, mut size) = (0.0, 0.0, 0.0);
    for term in terms {
        let term = term?;
        (low, high, size) = (low + term.0, high + term.1, size + term.1.max(-term.0));
    }
    let error =
        if rounds { 4.0 * size * Format::Half.epsilon() + Format::Half.min_normal() } else { 0.0 };
    (size < Format::Half.max() / 4.0).then_some((low - error, high + error))
}

impl<'a> Targets<'a> {
    pub fn new(draw: &'a Draw, colors: &[ColorTarget]) -> Self {
        let colors = colors.iter().map(|&it| (it, Plane::new(draw, it.format, 4))).collect();
        Self {
            draw,
            colors,
            depth: Plane::new(draw, StorageFormat::R32Float, 1),
            needed_clamp: false,
        }
    }

    pub fn merge(
        &mut self,
        stage: &Signature,
        fragment: &Fragment,
        Returned { outputs, survives }: &Returned,
        clamps_depth: bool,
    ) -> Result<()> {
        let own_depth = stage.built_in(outputs, BuiltIn::FragDepth).map(|it| interval(it[0]));
        let depth = match (stage.early_depth_test, own_depth) {
            (Some(EarlyDepthTest::Force), _) | (_, None) => fragment.depth,
            // Nothing says what happens when the shader breaks its promise.
            (Some(EarlyDepthTest::Allow { .. }), Some(_)) => None,
            (None, Some(depth)) => {
                let outside = depth.is_some_and(|(low, high)| low < 0.0 || high > 1.0);
                self.needed_clamp |= outside;
                let depth = depth.filter(|_| clamps_depth || !outside);
                depth.map(|(low, high)| (low.clamp(0.0, 1.0), high.clamp(0.0, 1.0)))
            }
        };
        let mask = stage.built_in(outputs, BuiltIn::SampleMask).map(|it| it[0].bits());
        let first = ((fragment.pixel[1] * self.draw.size[0] + fragment.pixel[0])
            * self.draw.samples) as usize;
        for (index, &covered) in fragment.coverage.iter().enumerate() {
            let kept = mask.map_or(Some(true), |mask| mask.map(|it| it >> index & 1 != 0));
            // Some drivers heed the mask only where there are several samples.
            let kept = kept.filter(|&kept| kept || self.draw.samples > 1);
            let happens = both(covered, both(*survives, kept));
            let tested = if stage.early_depth_test == Some(EarlyDepthTest::Force) {
                covered
            } else {
                happens
            };
            self.depth.write(first + index, 0, tested, |_| float(Format::Single, depth));
            for (target, plane) in &mut self.colors {
                let source = |source| {
                    let (port, cells) = stage.location(outputs, target.location, source)?;
                    let wide = Scalar::from(target.format);
                    let widened = |&cell: &Cell| {
                        if port.scalar == wide {
                            cell
                        } else {
                            convert::convert(port.scalar, wide, cell)
                        }
                    };
                    let fits =
                        port.scalar.kind == wide.kind && port.len >= target.channels as usize;
                    fits.then(|| cells.iter().map(widened).collect::<Vec<_>>())
                };
                let missing = || {
                    Error::Malformed(format!(
                        "no output suits the colour target {}",
                        target.location
                    ))
                };
                let color = source(0).ok_or_else(missing)?;
                let factor =
                    target.dual_source.then(|| source(1).ok_or_else(missing)).transpose()?;
                for channel in 0..target.channels as usize {
                    plane.write(first + index, channel, happens, |old| match &factor {
                        Some(factor) => blend(color[channel], factor[channel], old),
                        None => color[channel],
                    });
                }
            }
        }
        Ok(())
    }

    pub fn outputs(&self) -> BTreeMap<ResourceBinding, Output> {
        let colors =
            self.colors.iter().map(|(it, plane)| (it.at(), plane, format!("color{}", it.location)));
        let depth =
            (self.draw.samples == 1).then(|| (Draw::DEPTH, &self.depth, "depth".to_owned()));
        colors
            .chain(depth)
            .filter_map(|(at, plane, name)| Some((at, plane.output(self.draw, name)?)))
            .collect()
    }
}

fn blend(color: Cell, factor: Cell, old: Cell) -> Cell {
    let kept = factor.real(Format::Single) * old.real(Format::Single);
    let fits = sum([interval(factor)].into_iter(), true).is_some();
    float(Format::Single, sum([interval(color), kept.bounds()].into_iter(), true).filter(|_| fits))
}
