//! Loads, stores, atomics, queries and samples of textures.

use naga::{AtomicFunction, Expression, Handle, ImageQuery, SampleLevel, Scalar};

use super::{Frame, Machine, atomic, graphics};
use crate::Sampler;
use crate::error::{Error, Result};
use crate::memory::{Access, Choice, Pointer, Reach, order};
use crate::program::Bound;
use crate::texture::{Image, Level, Sample};
use crate::value::{Cell, Format, Int, Lane, Value};

/// The least and greatest value of an integer.
type Span = (i128, i128);

impl<'a> Machine<'a> {
    fn bound(
        &self,
        frame: &Frame,
        handle: Handle<Expression>,
        lane: Lane,
    ) -> Result<(Pointer, &'a Bound<'a>)> {
        let pointer = frame.pointer(handle, lane)?;
        Ok((pointer, &self.program.bound[pointer.region as usize]))
    }

    fn image(
        &self,
        frame: &Frame,
        handle: Handle<Expression>,
        lane: Lane,
    ) -> Result<(Pointer, &'a Image)> {
        match self.bound(frame, handle, lane)? {
            (pointer, Bound::Texture(image, _)) => Ok((pointer, image)),
            _ => Err(Error::Unsupported("a texture that naga does not count as used")),
        }
    }

    fn sampler(&self, frame: &Frame, handle: Handle<Expression>, lane: Lane) -> Result<Sampler> {
        match self.bound(frame, handle, lane)? {
            (_, Bound::Sampler(sampler)) => Ok(*sampler),
            _ => Err(Error::Unsupported("a sampler that naga does not count as used")),
        }
    }

    /// A component of an integer operand; 0 where there is none.
    fn span(
        &self,
        frame: &Frame<'a>,
        handle: Option<Handle<Expression>>,
        lane: Lane,
        index: usize,
    ) -> Span {
        let span = handle.and_then(|handle| {
            let cell = frame.value(handle).lane(lane.index).get(index)?;
            Some(Int::of(self.type_of(frame, handle).scalar()?).range(*cell))
        });
        span.unwrap_or((0, 0))
    }

    /// x, y, and z or the layer.
    fn position(
        &self,
        frame: &Frame<'a>,
        at: Handle<Expression>,
        layer: Option<Handle<Expression>>,
        lane: Lane,
    ) -> [Span; 3] {
        let along = |axis| self.span(frame, Some(at), lane, axis);
        [
            along(0),
            along(1),
            if layer.is_some() { self.span(frame, layer, lane, 0) } else { along(2) },
        ]
    }

    pub(super) fn read_image(
        &mut self,
        frame: &Frame<'a>,
        expression: &Expression,
        lanes: &[Lane],
        out: &mut Value,
    ) -> Result<()> {
        self.meter.burn(16 * lanes.len())?;
        for &lane in out.prepare(true, lanes, &mut self.meter)? {
            let out = out.lane_mut(lane.index);
            match *expression {
                Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                    let position = self.position(frame, coordinate, array_index, lane);
                    let [level, sample] = [level, sample].map(|it| self.span(frame, it, lane, 0));
                    self.load_texel(
                        self.image(frame, image, lane)?,
                        position,
                        [level, sample],
                        lane,
                        out,
                    )?;
                }
                Expression::ImageQuery { image, query } => {
                    let level = if let ImageQuery::Size { level } = query { level } else { None };
                    self.image(frame, image, lane)?.1.query(
                        query,
                        self.span(frame, level, lane, 0),
                        out,
                    );
                }
                _ => self.sample(frame, expression, lanes, lane, out)?,
            }
        }
        Ok(())
    }

    fn load_texel(
        &mut self,
        (texture, image): (Pointer, &Image),
        position: [Span; 3],
        [level, sample]: [Span; 2],
        lane: Lane,
        out: &mut [Cell],
    ) -> Result<()> {
        let policy = self.program.options.bounds_checks.image_load;
        let levels = Choice::new(level, image.levels, policy);
        let sample = Choice::new(sample, image.samples, policy);
        self.notes.needed_checks |= levels.checked || sample.checked;
        let texture = Pointer { reach: levels.reach.max(sample.reach), ..texture };
        let mut found: Option<[Cell; 4]> = None;
        let mut allow = |new: [Cell; 4]| {
            found = Some(found.map_or(new, |old| std::array::from_fn(|at| old[at].join(new[at]))));
        };
        for level in levels.first..levels.first + levels.count {
            let (mut pointer, checked) =
                image.locate(&mut self.memory.spreads, texture, level, position, policy);
            self.notes.needed_checks |= checked;
            // A skipped load gives zero in every channel, even those that the format lacks.
            if matches!(pointer.reach, Reach::MaybeSkipped | Reach::Skipped) {
                allow([Cell::zero(image.texel.scalar()); 4]);
            }
            if pointer.reach == Reach::MaybeSkipped {
                pointer.reach = Reach::Inside;
            }
            if pointer.reach != Reach::Skipped {
                let stored = &mut [Cell::Any; 4][..image.texel.channels()];
                let access = Access::new(lane, order::READ);
                self.memory.load(pointer, access, stored, |_| {}, &mut self.meter)?;
                allow(if pointer.reach == Reach::Wild {
                    [Cell::Any; 4]
                } else {
                    image.texel.decode(stored)
                });
            }
        }
        out.copy_from_slice(&found.unwrap_or([Cell::Any; 4])[..out.len()]);
        Ok(())
    }

    /// Stores a texel or, with `fun`, changes it atomically. Out of bounds it does nothing.
    pub(super) fn write_image(
        &mut self,
        frame: &Frame<'a>,
        [image, coordinate, value]: [Handle<Expression>; 3],
        layer: Option<Handle<Expression>>,
        fun: Option<AtomicFunction>,
        lanes: &[Lane],
    ) -> Result<()> {
        self.meter.burn(16 * lanes.len())?;
        let policy = naga::proc::BoundsCheckPolicy::ReadZeroSkipWrite;
        for &lane in lanes {
            let (texture, image) = self.image(frame, image, lane)?;
            let position = self.position(frame, coordinate, layer, lane);
            let (pointer, _) = image.locate(&mut self.memory.spreads, texture, 0, position, policy);
            let value = frame.value(value).lane(lane.index);
            let new = |channel, old| match fun {
                Some(fun) => atomic::apply(fun, image.texel.scalar(), old, value[0]),
                None => image.texel.encode(channel, value),
            };
            let access = Access::new(lane, fun.map_or(order::WRITE, atomic::kinds));
            self.memory.update(pointer, access, image.texel.channels(), new, &mut self.meter)?;
        }
        Ok(())
    }

    fn sample(
        &mut self,
        frame: &Frame<'a>,
        expression: &Expression,
        quad: &[Lane],
        lane: Lane,
        out: &mut [Cell],
    ) -> Result<()> {
        let Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        } = *expression
        else {
            return Ok(());
        };
        self.meter.burn(128)?;
        let cells = |handle| frame.value(handle).lane(lane.index);
        let zero = Cell::zero(Scalar::F32).real(Format::Single);
        let implicit;
        let level = match level {
            SampleLevel::Zero => Level::Exact(zero),
            SampleLevel::Exact(level) => {
                let scalar = self.type_of(frame, level).scalar().unwrap_or(Scalar::F32);
                let level = crate::ops::convert::convert(scalar, Scalar::F32, cells(level)[0]);
                Level::Exact(level.real(Format::Single))
            }
            SampleLevel::Gradient { x, y } => Level::Gradient([cells(x), cells(y)], zero),
            SampleLevel::Auto | SampleLevel::Bias(_) => {
                implicit = graphics::gradients(frame.value(coordinate), quad, None);
                let bias = match level {
                    SampleLevel::Bias(bias) => cells(bias)[0].real(Format::Single),
                    _ => zero,
                };
                Level::Gradient([&implicit[0], &implicit[1]], bias)
            }
        };
        let (texture, image) = self.image(frame, image, lane)?;
        let sample = Sample {
            image,
            cells: self.memory.region(texture).value.lane(0),
            sampler: self.sampler(frame, sampler, lane)?,
            coordinate: cells(coordinate),
            layer: self.span(frame, array_index, lane, 0),
            offset: std::array::from_fn(|axis| self.span(frame, offset, lane, axis).0 as i64),
            level,
            gather: gather.map(|component| component as usize),
            reference: depth_ref.map(|it| cells(it)[0].real(Format::Single)),
            clamp_to_edge,
        };
        out.copy_from_slice(&sample.evaluate().unwrap_or([Cell::Any; 4])[..out.len()]);
        Ok(())
    }
}
