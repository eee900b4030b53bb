//! Sampling and gathering.

use naga::{
    BinaryOperator, Expression, ImageClass, ImageDimension, SampleLevel, Scalar, ScalarKind,
    ShaderStage, SwizzleComponent,
};

use super::image::{any_image, has_images, texel_type};
use super::rule::{Rule, rule};
use crate::body::grid::Grid;
use crate::body::{Body, Expr, Value};
use crate::module::declared::Image;
use crate::module::ty::Num;
use crate::{Feature, Fence};

pub(super) const RULES: &[Rule] =
    &[rule(10, |body| any_image(body).and_then(|image| body.sample(&image))).when(has_images)];

/// In a strict function, well away from the edges and the centres of texels.
fn coordinate(body: &mut Body, image: &Image) -> Expr {
    let num = Num::F32.by(image.axes());
    let tame = body.runtime_within(num, Grid::TAME).expr;
    if !body.strict {
        return tame;
    }
    let (scale, offset) = (body.float(0.25, num.by(1)), body.float(1.0 / 16.0, num));
    let scaled = body.binary(BinaryOperator::Multiply, tame, scale);
    body.binary(BinaryOperator::Add, scaled, offset)
}

/// One that moves by whole steps from pixel to pixel. They decide an implicit level, and show one
/// that should not be there.
fn sloped_coordinate(body: &mut Body, image: &Image) -> Expr {
    body.synchronizes = true;
    let num = Num::F32.by(image.axes());
    let (start, quarter) = (body.halves(num), body.float(0.25, Num::F32));
    let (scaled, offset) =
        (body.binary(BinaryOperator::Multiply, start, quarter), body.float(1.0 / 16.0, num));
    let mut sum = body.binary(BinaryOperator::Add, scaled, offset);
    for along in body.pixel(num) {
        let lanes = (0..num.lanes).map(|_| {
            let step = body.dice.pick(&[0.0, 0.0, 0.125, -0.125, 0.25, 1.0]);
            body.float(step, Num::F32)
        });
        let lanes: Vec<_> = lanes.collect();
        let step = if num.is_vector() { body.compose(num, lanes) } else { lanes[0] };
        let moved = body.binary(BinaryOperator::Multiply, along, step);
        sum = body.binary(BinaryOperator::Add, sum, moved);
    }
    sum
}

fn offset(body: &mut Body, axes: u32) -> Expr {
    let lanes: Vec<_> = (0..axes).map(|_| body.dice.below(16) as i32 - 8).collect();
    let lanes: Vec<_> = lanes.into_iter().map(|lane| body.number(lane, Num::I32)).collect();
    if axes == 1 { lanes[0] } else { body.compose(Num::I32.by(axes), lanes) }
}

fn level(body: &mut Body, image: &Image, compares: bool) -> SampleLevel {
    let fragment =
        body.stage == Some(ShaderStage::Fragment) && (!body.strict || body.quad_is_whole());
    let depth = image.class.is_depth();
    let floats = Num::F32.by(image.axes());
    match body.dice.below(if fragment { 5 } else { 3 }) {
        3 if !depth && image.dim != ImageDimension::D1 && body.strict => {
            let bias = body.dice.pick(&[-4.0, -2.0, 2.0, 4.0]);
            SampleLevel::Bias(body.float(bias, Num::F32))
        }
        3 if !depth && image.dim != ImageDimension::D1 => {
            SampleLevel::Bias(body.value(Num::F32).expr)
        }
        3 | 4 => SampleLevel::Auto,
        _ if compares => SampleLevel::Zero,
        // WGSL says a level of zero only with a comparison, a gather or a clamp.
        0 if body.has(Feature::BeyondWgsl) && !body.smith.fenced(Fence::SampleLevelZero) => {
            SampleLevel::Zero
        }
        1 if body.shades_pixels() && !depth && image.dim != ImageDimension::D1 => {
            let [x, y] = [(); 2].map(|()| {
                let slope = body.dice.pick(&[0.0, 0.03125, 1.0, 4.0]);
                body.float(slope, floats)
            });
            SampleLevel::Gradient { x, y }
        }
        1 if !body.strict && !depth && image.dim != ImageDimension::D1 => {
            SampleLevel::Gradient { x: body.value(floats).expr, y: body.value(floats).expr }
        }
        _ if depth => SampleLevel::Exact(body.texture_index(image.levels, false)),
        _ => {
            let whole = body.below(image.levels, Num::U32);
            SampleLevel::Exact(body.convert(whole, Num::F32))
        }
    }
}

impl Body<'_, '_> {
    /// Samples or gathers from `image`, if its class allows either.
    pub(super) fn sample(&mut self, image: &Image) -> Option<()> {
        let flat = matches!(image.dim, ImageDimension::D2 | ImageDimension::Cube);
        let plain = image.dim == ImageDimension::D2 && !image.arrayed;
        let (gathers, clamp_to_edge) = match image.class {
            // Devices choose the face of a cube in their own ways, at its edges.
            _ if self.strict && image.dim == ImageDimension::Cube => return None,
            ImageClass::External => (false, true),
            ImageClass::Sampled { kind: ScalarKind::Float, multi: false }
                if plain && self.dice.percent(35) =>
            {
                (false, true)
            }
            ImageClass::Sampled { kind: ScalarKind::Float, multi: false }
            | ImageClass::Depth { multi: false } => (flat && self.dice.percent(30), false),
            ImageClass::Sampled { multi: false, .. } if flat => (true, false),
            ImageClass::Sampled { .. } | ImageClass::Depth { .. } | ImageClass::Storage { .. } => {
                return None;
            }
        };
        let compares = image.class.is_depth() && self.dice.percent(60);
        let (handle, sampler) =
            (self.opaque(image.source), self.opaque(self.samplers[usize::from(compares)]?));
        let components = if image.class.is_depth() { 1 } else { 4 };
        let offsets =
            !clamp_to_edge && !matches!(image.dim, ImageDimension::D1 | ImageDimension::Cube);
        let mut sample = Expression::ImageSample {
            image: handle,
            sampler,
            gather: gathers.then(|| self.dice.pick(&SwizzleComponent::XYZW[..components])),
            coordinate: coordinate(self, image),
            array_index: image.arrayed.then(|| {
                self.texture_index(
                    image.size[2] / if flat && image.axes() == 3 { 6 } else { 1 },
                    false,
                )
            }),
            offset: (offsets && self.dice.percent(30)).then(|| offset(self, image.axes())),
            level: if gathers || clamp_to_edge {
                SampleLevel::Zero
            } else {
                level(self, image, compares)
            },
            depth_ref: compares
                .then(|| coordinate(self, &Image { dim: ImageDimension::D1, ..*image })),
            clamp_to_edge,
        };
        if let Expression::ImageSample { coordinate, level, .. } = &mut sample {
            let is_implicit = matches!(level, SampleLevel::Auto | SampleLevel::Bias(_));
            if self.quad_is_whole() && (is_implicit || self.dice.flip()) {
                *coordinate = sloped_coordinate(self, image);
            }
        }
        if let Expression::ImageSample {
            coordinate,
            level: SampleLevel::Zero,
            depth_ref: Some(_),
            ..
        } = &mut sample
        {
            if self.shades_pixels() && self.smith.fenced(Fence::MslImplicitLevel) {
                *coordinate = self.float(5.0 / 16.0, Num::F32.by(image.axes()));
            }
        }
        let num = if gathers {
            Num::new(Scalar { width: 4, ..texel_type(image).scalar }, 4)
        } else {
            texel_type(image)
        };
        let value = Value::new(self.append(sample), num).on(Grid::INEXACT);
        self.keep(value);
        Some(())
    }
}
