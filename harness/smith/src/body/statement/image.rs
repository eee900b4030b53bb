//! Loads, stores, atomics and queries of textures.

use naga::proc::BoundsCheckPolicy;
use naga::{
    AtomicFunction, BinaryOperator, Expression, ImageClass, ImageDimension, ImageQuery, Scalar,
    Statement, StorageAccess,
};

use super::rule::{Rule, rule};
use crate::body::grid::Grid;
use crate::body::place::Reach;
use crate::body::{Body, Expr, Value};
use crate::module::declared::{Image, Opaque};
use crate::module::globals::{COMMUTING, READ_WRITE};
use crate::module::ty::Num;
use crate::{Feature, Fence};
use naga_case::formats::{Channel, channels};

pub(super) const RULES: &[Rule] = &[
    rule(22, |body| any_image(body).map(|image| body.use_image(&image))).when(has_images),
    rule(10, |body| any_image(body).map(|image| query(body, &image))).when(has_images),
];

pub(super) fn has_images(body: &Body) -> bool {
    !body.images.is_empty()
}

pub(super) fn any_image(body: &mut Body) -> Option<Image> {
    body.dice.choose(body.images.iter().copied())
}

/// What a load or a sample of `image` gives.
pub(super) fn texel_type(image: &Image) -> Num {
    match image.class {
        ImageClass::Depth { .. } => Num::F32,
        ImageClass::External => Num::F32.by(4),
        ImageClass::Sampled { kind, .. } => Num::new(Scalar { kind, width: 4 }, 4),
        ImageClass::Storage { format, .. } => Num::new(format.into(), 4),
    }
}

fn query(body: &mut Body, image: &Image) {
    let (class, handle) = (image.class, body.opaque(image.source));
    let counts = [
        (
            image.arrayed
                && (class.is_mipmapped()
                    || !body.smith.fenced_if_executed(Fence::LayersWithoutLevels)),
            ImageQuery::NumLayers,
        ),
        (class.is_mipmapped(), ImageQuery::NumLevels),
        (class.is_multisampled(), ImageQuery::NumSamples),
    ];
    let count = body
        .dice
        .choose(counts.into_iter().filter(|count| count.0))
        .filter(|_| body.dice.percent(40));
    let (query, lanes) = count.map(|(_, query)| (query, 1)).unwrap_or_else(|| {
        let level =
            (class.is_mipmapped() && body.dice.flip()).then(|| body.texture_level(image, false));
        (
            ImageQuery::Size { level },
            if image.dim == ImageDimension::Cube { 2 } else { image.axes() },
        )
    });
    let value = Value::new(
        body.append(Expression::ImageQuery { image: handle, query }),
        Num::U32.by(lanes),
    );
    body.keep(value);
}

/// The coordinate and the layer of a texel. In a texture that is written, it is in the column that
/// this invocation owns.
fn texel(body: &mut Body, image: &Image, stray: bool) -> (Expr, Option<Expr>) {
    let owned =
        image.access() != StorageAccess::LOAD && body.smith.launch.indices.is_some() && body.strict;
    let restricted = body.smith.options.bounds_checks.image_load == BoundsCheckPolicy::Restrict;
    let signed = restricted && body.smith.fenced(Fence::UnsignedCoordinate);
    let num = if signed { Num::I32 } else { body.index_type() };
    let side = |axis: usize| (image.size[axis] >> (image.levels - 1)).max(1);
    let mut lanes = Vec::new();
    for axis in 0..image.axes() as usize {
        lanes.push(match axis {
            0 if owned => {
                let own = body.own_index(READ_WRITE);
                if num == Num::U32 { own } else { body.convert(own, num) }
            }
            _ => body.below(side(axis) * if stray { 2 } else { 1 }, num),
        });
    }
    let coordinate =
        if lanes.len() == 1 { lanes[0] } else { body.compose(num.by(image.axes()), lanes) };
    (coordinate, image.arrayed.then(|| body.texture_index(image.size[2], stray)))
}

fn load(body: &mut Body, image: &Image) {
    let policy = body.smith.options.bounds_checks.image_load;
    let reach = if body.dice.percent(15) { Reach::Checked } else { Reach::Defined };
    // A restricted load from a written texture could reach another invocation's column.
    let stray = body.may_stray(policy, Feature::ResourcesOutOfBounds, reach)
        && image.access() == StorageAccess::LOAD;
    let handle = body.opaque(image.source);
    let (coordinate, array_index) = texel(body, image, stray);
    let sample = image.class.is_multisampled().then(|| body.texture_index(4, stray));
    let level = image.class.is_mipmapped().then(|| body.texture_level(image, stray));
    let expr = body.append(Expression::ImageLoad {
        image: handle,
        coordinate,
        array_index,
        sample,
        level,
    });
    let exact = matches!(channels(image.format).1, Channel::Float(_));
    let value =
        Value::new(expr, texel_type(image)).on(if exact { Grid::TAME } else { Grid::INEXACT });
    if stray { body.observe(value) } else { body.keep(value) }
}

fn store(body: &mut Body, image: &Image) {
    let handle = body.opaque(Opaque { argument: None, ..image.source });
    let (coordinate, array_index) = texel(body, image, false);
    let num = texel_type(image);
    let mut value = body.runtime_within(num, Grid::TAME).expr;
    match channels(image.format).1 {
        // What does not fit a channel is the device's to wrap or clamp.
        Channel::Integer(bytes @ ..4) if body.strict => {
            value = body.with_number(
                value,
                BinaryOperator::ShiftRight,
                32 - 8 * bytes,
                num.of(Scalar::U32),
            );
        }
        // Halves would round a tie.
        Channel::Normalized(_) if body.strict => {
            let scale = body.float(7.0 / 32.0, num.by(1));
            value = body.binary(BinaryOperator::Multiply, value, scale);
        }
        _ => {}
    }
    body.push(Statement::ImageStore { image: handle, coordinate, array_index, value });
}

fn atomic(body: &mut Body, image: &Image) {
    let handle = body.opaque(Opaque { argument: None, ..image.source });
    let (coordinate, array_index) = texel(body, image, false);
    let num = texel_type(image).by(1);
    let fun = match num.bits() {
        64 => body.dice.pick(&[AtomicFunction::Min, AtomicFunction::Max]),
        _ => body.dice.pick(&COMMUTING),
    };
    let value = body.value(num).expr;
    body.push(Statement::ImageAtomic { image: handle, coordinate, array_index, fun, value });
}

impl Body<'_, '_> {
    /// The expression of a texture, sampler or acceleration structure.
    pub(super) fn opaque(&mut self, source: Opaque) -> Expr {
        source.argument.unwrap_or_else(|| {
            let whole = self.global(source.global);
            source.bindings.map_or(whole, |length| self.binding(whole, length))
        })
    }

    /// A layer, level or sample of which there are `count`.
    pub(super) fn texture_index(&mut self, count: u32, stray: bool) -> Expr {
        let (num, index) = (self.index_type(), self.dice.below(count));
        if self.dice.flip() {
            self.number(index, num)
        } else {
            self.below(count + u32::from(stray), num)
        }
    }

    /// The level that a query or a load names.
    fn texture_level(&mut self, image: &Image, stray: bool) -> Expr {
        if self.shades_pixels() && self.smith.fenced(Fence::FragmentLevel) {
            let (num, level) = (self.index_type(), self.dice.below(image.levels));
            return self.number(level, num);
        }
        self.texture_index(image.levels, stray)
    }

    /// Reads or writes `image` in some way that it allows.
    pub(super) fn use_image(&mut self, image: &Image) {
        let access = image.access();
        let atomics = access.contains(StorageAccess::ATOMIC)
            && !(image.arrayed && self.smith.fenced_if_executed(Fence::MslLayerAtomic));
        if self.dice.percent(60) && self.sample(image).is_some() {
        } else if atomics && self.dice.percent(70) {
            atomic(self, image);
        } else if access == StorageAccess::STORE
            || access.contains(StorageAccess::STORE) && self.dice.flip()
        {
            store(self, image);
        } else if image.dim == ImageDimension::Cube || self.dice.percent(15) {
            query(self, image);
        } else {
            load(self, image);
        }
    }
}
