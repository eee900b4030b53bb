//! From the vertices of one primitive to the invocations of the fragment stage.

use std::array::from_fn;

use naga::{Binding, BuiltIn, Interpolation, Sampling, ScalarKind};
use naga_case::Draw;

use super::primitive::{Corner, Interval, Place, Primitive, both, hull, is_inside};
use super::stage::{Port, Signature};
use crate::error::{Error, Result};
use crate::invocation::{Duty, Invocation};
use crate::value::{Cell, Format, Real};

const CENTRE: Place = [0.5, 0.5];
/// The standard places of four samples within a pixel.
const FOUR_SAMPLES: [Place; 4] = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

/// The samples of one pixel that one invocation shades.
#[derive(Clone, Debug)]
pub struct Fragment {
    pub pixel: [u32; 2],
    /// Its sample, where each has an invocation of its own.
    sample: Option<usize>,
    /// Whether it writes each sample of the pixel.
    pub coverage: Vec<Option<bool>>,
    pub depth: Interval,
}

/// One primitive, with the outputs of its vertices.
pub struct Assembled<'a> {
    draw: &'a Draw,
    vertex_stage: &'a Signature,
    vertices: &'a [&'a [Cell]],
    index: usize,
    primitive: Primitive,
    /// For each clip distance, its value at each vertex.
    clip_distances: Vec<Vec<Interval>>,
}

pub fn interval(cell: Cell) -> Interval {
    cell.real(Format::Single).operand()
}

pub fn float(format: Format, value: Interval) -> Cell {
    value.map_or(Cell::Any, |(low, high)| Real::between(format, low, high).into())
}

impl<'a> Assembled<'a> {
    /// `index` counts the primitives of an instance. There is none if all of it is behind the eye.
    pub fn new(
        draw: &'a Draw,
        vertex_stage: &'a Signature,
        vertices: &'a [&'a [Cell]],
        index: usize,
        flip_y: bool,
    ) -> Result<Option<Self>> {
        let output = |cells, built_in| vertex_stage.built_in(cells, built_in);
        if output(vertices[0], BuiltIn::CullDistance).is_some() {
            return Err(Error::Unsupported("cull distances"));
        }
        let point_size = output(vertices[0], BuiltIn::PointSize).filter(|_| vertices.len() == 1);
        if point_size.is_some_and(|size| interval(size[0]) != Some((1.0, 1.0))) {
            return Err(Error::Unsupported("points of another size than one pixel"));
        }
        let position = |&cells: &&'a [Cell]| {
            let Some(&[x, y, z, w]) = output(cells, BuiltIn::Position { invariant: false }) else {
                return Err(Error::Malformed("the vertex stage gives no position".into()));
            };
            let y = interval(y).map(|(low, high)| if flip_y { (-high, -low) } else { (low, high) });
            Ok([interval(x), y, interval(z), interval(w)])
        };
        let positions = vertices.iter().map(position).collect::<Result<Vec<_>>>()?;
        if positions.iter().all(|position| is_inside(position[3]) == Some(false)) {
            return Ok(None);
        }
        let distances = |cells| output(cells, BuiltIn::ClipDistances).unwrap_or_default();
        let clip_distances: Vec<Vec<_>> = (0..distances(vertices[0]).len())
            .map(|plane| vertices.iter().map(|it| interval(distances(it)[plane])).collect())
            .collect();
        let cut = clip_distances.iter().flatten().any(|&it| is_inside(it) != Some(true));
        let corners: Vec<_> = positions.into_iter().map(|it| Corner::new(it, draw.size)).collect();
        let primitive = Primitive::new(&corners, cut);
        Ok(Some(Self { draw, vertex_stage, vertices, index, primitive, clip_distances }))
    }

    /// Whole quads of fragments, for every quad that it may touch.
    pub fn fragments(&self, stage: &Signature) -> Result<Vec<(Fragment, Invocation)>> {
        let samples = match self.draw.samples > 1 && stage.inputs.iter().any(is_per_sample) {
            true => (0..FOUR_SAMPLES.len()).map(Some).collect(),
            false => vec![None],
        };
        let [width, height] = self.draw.size;
        let mut all = Vec::new();
        for (x, y) in
            (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| (x, y)))
        {
            for &sample in &samples {
                let quad = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
                    .map(|it| self.fragment(it, sample));
                if quad.iter().all(|it| it.duty() == Duty::Helper) {
                    continue;
                }
                for fragment in quad {
                    let inputs = stage.inputs.iter().map(|port| self.input(port, &fragment));
                    let inputs = inputs.collect::<Result<Vec<_>>>()?.concat();
                    let invocation = Invocation { inputs, duty: fragment.duty() };
                    all.push((fragment, invocation));
                }
            }
        }
        Ok(all)
    }

    fn samples(&self) -> &'static [Place] {
        if self.draw.samples > 1 { &FOUR_SAMPLES } else { &[CENTRE] }
    }

    fn covers(&self, at: Place) -> Option<bool> {
        let planes = self.clip_distances.iter().map(|it| self.primitive.passes(it, true, at));
        planes.fold(self.primitive.covers(at), both)
    }

    fn fragment(&self, pixel: [u32; 2], sample: Option<usize>) -> Fragment {
        let on_target = pixel[0] < self.draw.size[0] && pixel[1] < self.draw.size[1];
        let covered = |(index, &offset)| match on_target && sample.is_none_or(|own| own == index) {
            true => self.covers(place(pixel, offset)),
            false => Some(false),
        };
        let coverage = self.samples().iter().enumerate().map(covered).collect();
        let mut fragment = Fragment { pixel, sample, coverage, depth: None };
        let depths = self.primitive.at_corners(|corner| corner.depth);
        let depth = self.interpolate(&depths, false, &self.anywhere_in(pixel));
        fragment.depth =
            hull(depth, depth.map(|(low, high)| (low.clamp(0.0, 1.0), high.clamp(0.0, 1.0))));
        fragment
    }

    /// Where a value may be interpolated. Anywhere between these will do.
    fn places(&self, fragment: &Fragment, sampling: Sampling) -> Vec<Place> {
        let centre = place(fragment.pixel, CENTRE);
        let sample = |index: usize| place(fragment.pixel, self.samples()[index]);
        match (sampling, fragment.sample) {
            (Sampling::Centroid, _) if fragment.duty() != Duty::Live => Vec::new(),
            (Sampling::Centroid, _) => {
                let covered = (0..self.samples().len()).map(sample).chain([centre]);
                covered.filter(|&at| self.covers(at) != Some(false)).collect()
            }
            (Sampling::Sample, Some(index)) => vec![sample(index)],
            // Vulkan lets every input follow the sample, once one does.
            (_, Some(index)) => vec![centre, sample(index)],
            (_, None) => vec![centre],
        }
    }

    /// A position's depth and `w` may be those of any sample.
    fn anywhere_in(&self, pixel: [u32; 2]) -> Vec<Place> {
        self.samples().iter().map(|&offset| place(pixel, offset)).collect()
    }

    fn interpolate(&self, values: &[Interval], perspective: bool, places: &[Place]) -> Interval {
        places.iter().map(|&at| self.primitive.interpolate(values, perspective, at)).reduce(hull)?
    }

    fn input(&self, port: &Port, fragment: &Fragment) -> Result<Vec<Cell>> {
        let Binding::Location { location, interpolation, sampling, .. } = port.binding else {
            return self.built_in(&port.binding, fragment);
        };
        let given = self.vertices.iter().map(|cells| {
            let (output, cells) = self.vertex_stage.location(cells, location, 0)?;
            (output.scalar == port.scalar && output.len == port.len).then_some(cells)
        });
        let given: Option<Vec<_>> = given.collect();
        if interpolation == Some(Interpolation::PerVertex) {
            return Err(Error::Unsupported("inputs for each vertex"));
        }
        let given = given.ok_or_else(|| {
            Error::Malformed(format!(
                "the vertex stage gives nothing of the type of location {location}"
            ))
        })?;
        let is_flat =
            port.scalar.kind != ScalarKind::Float || interpolation == Some(Interpolation::Flat);
        let places = self.places(fragment, sampling.unwrap_or(Sampling::Center));
        let format = Format::of(port.scalar);
        let component = |index: usize| match sampling {
            Some(Sampling::Either) => given[0][index].join(given[given.len() - 1][index]),
            _ if is_flat => given[0][index],
            _ => {
                let values: Vec<_> =
                    given.iter().map(|it| it[index].real(format).operand()).collect();
                let value = self.interpolate(
                    &values,
                    interpolation != Some(Interpolation::Linear),
                    &places,
                );
                // An `f16` may be interpolated in its own precision.
                let largest = values.iter().flatten().map(|it| it.1.max(-it.0)).fold(0.0, f64::max);
                let error = 4.0 * largest * format.epsilon();
                float(format, value.map(|(low, high)| (low - error, high + error)))
            }
        };
        Ok((0..port.len).map(component).collect())
    }

    fn built_in(&self, binding: &Binding, fragment: &Fragment) -> Result<Vec<Cell>> {
        let number = |value: usize| vec![Cell::Int(value as u64)];
        Ok(match binding {
            Binding::BuiltIn(BuiltIn::Position { .. }) => {
                let places = self.places(fragment, Sampling::Center);
                let [x, y] = from_fn(|axis| {
                    places.iter().map(|at| Some((at[axis], at[axis]))).reduce(hull)?
                });
                let inverse_w = self.primitive.at_corners(|corner| corner.inverse_w);
                let w = self.interpolate(&inverse_w, false, &self.anywhere_in(fragment.pixel));
                [x, y, fragment.depth, w].map(|it| float(Format::Single, it)).into()
            }
            Binding::BuiltIn(BuiltIn::FrontFacing) => vec![self.primitive.faces_front().into()],
            Binding::BuiltIn(BuiltIn::PrimitiveIndex) => number(self.index),
            Binding::BuiltIn(BuiltIn::SampleIndex) => number(fragment.sample.unwrap_or(0)),
            Binding::BuiltIn(BuiltIn::SampleMask) => {
                // With an invocation for each sample, Vulkan gives it one bit and Direct3D all.
                let whole = fragment.sample.is_none()
                    && (self.draw.samples == 1 || !self.primitive.may_be_split());
                let mask = fragment
                    .coverage
                    .iter()
                    .try_rfold(0, |mask, &it| Some(mask << 1 | u64::from(it?)));
                vec![mask.filter(|&mask| whole && mask != 0).map_or(Cell::Any, Cell::Int)]
            }
            _ => return Err(Error::Unsupported("a built-in input of the fragment stage")),
        })
    }
}

impl Fragment {
    fn duty(&self) -> Duty {
        match (self.coverage.contains(&Some(true)), self.coverage.contains(&None)) {
            (true, _) => Duty::Live,
            (false, true) => Duty::Doubtful,
            (false, false) => Duty::Helper,
        }
    }
}

fn place(pixel: [u32; 2], offset: Place) -> Place {
    from_fn(|axis| f64::from(pixel[axis]) + offset[axis])
}

fn is_per_sample(port: &Port) -> bool {
    matches!(
        port.binding,
        Binding::BuiltIn(BuiltIn::SampleIndex)
            | Binding::Location { sampling: Some(Sampling::Sample), .. }
    )
}
