//! Textures, samplers and acceleration structures.

use naga::{
    AddressSpace, ImageClass, ImageDimension, ScalarKind, StorageAccess, StorageFormat, TypeInner,
};

use super::compound::Length;
use super::declared::{Image, Opaque};
use super::smith::Smith;
use naga_case::formats::FORMATS;

use crate::dice::Dice;
use crate::inputs::texture;
use crate::{Feature, Fence, Resource};

/// The formats that every device can read or write as storage. It can do both to the first three.
const PORTABLE_FORMATS: [StorageFormat; 16] = {
    use StorageFormat::*;
    [
        R32Uint,
        R32Sint,
        R32Float,
        Rg32Uint,
        Rg32Sint,
        Rg32Float,
        Rgba32Uint,
        Rgba32Sint,
        Rgba32Float,
        Rgba16Uint,
        Rgba16Sint,
        Rgba16Float,
        Rgba8Uint,
        Rgba8Sint,
        Rgba8Unorm,
        Rgba8Snorm,
    ]
};

impl Smith<'_> {
    pub(super) fn binding_array_length(&self, dice: &mut Dice) -> Length {
        if dice.percent(25) { Length::Runtime } else { Length::Fixed(dice.range(1..=4)) }
    }

    fn opaque(&mut self, dice: &mut Dice, stem: &str, inner: TypeInner) -> Opaque {
        let arrayable = self.has(Feature::BindingArrays) && !inner.is_external_image();
        let bindings = (dice.percent(70) && arrayable).then(|| self.binding_array_length(dice));
        let ty = self.intern(inner);
        let whole = match bindings {
            Some(length) => self.intern(TypeInner::BindingArray { base: ty, size: length.ir() }),
            None => ty,
        };
        let global = self.drawn_resource(dice, stem, AddressSpace::Handle, whole);
        Opaque { global, ty, bindings, argument: None }
    }

    fn image(&mut self, dice: &mut Dice, dim: ImageDimension, arrayed: bool, class: ImageClass) {
        let source = self.opaque(dice, "texture", TypeInner::Image { dim, arrayed, class });
        let format = StorageFormat::Rgba8Unorm;
        let mut image = Image { source, dim, arrayed, class, format, size: [2; 3], levels: 1 };
        if let Some(mut texture) = texture::shape(dice, dim, arrayed, class) {
            if image.access() != StorageAccess::LOAD {
                // Each invocation owns one column.
                texture.size[0] = texture.size[0].max(self.launch.invocations());
            }
            image = Image {
                format: texture.format,
                size: texture.size,
                levels: texture.levels,
                ..image
            };
            if self.executed() {
                texture::fill(&mut self.contents.fork(), &mut texture, dim);
                self.bind(source.global, Resource::Texture(texture));
            }
        }
        self.images.push(image);
    }

    pub(super) fn declare_textures(&mut self, mut dice: Dice) {
        if self.has(Feature::Textures) {
            for _ in 0..dice.range(1..=3) {
                self.sampled_texture(&mut dice.fork());
            }
        }
        if self.has(Feature::ExternalTextures) {
            self.module.generate_external_texture_types();
            // The same operations take both, through overloads of one helper.
            let plain = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
            for class in [ImageClass::External, plain] {
                self.image(&mut dice, ImageDimension::D2, false, class);
            }
        }
        let depth = self.images.iter().any(|image| image.class.is_depth());
        for (index, wanted) in [!self.images.is_empty(), depth].into_iter().enumerate() {
            if wanted {
                let comparison = index == 1;
                let source = self.opaque(&mut dice, "sampler", TypeInner::Sampler { comparison });
                let mut sampler = texture::sampler(&mut dice, comparison);
                // WebGPU filters no depth without comparing, and no integers.
                let integer =
                    |image: &Image| naga::Scalar::from(image.format).kind != ScalarKind::Float;
                sampler.linear &= comparison || !depth && !self.images.iter().any(integer);
                self.bind(source.global, Resource::Sampler(sampler));
                self.samplers[index] = Some(source);
            }
        }
        if self.has(Feature::RayQueries) || self.has(Feature::RayPipelines) {
            // Only SPIR-V returns vertices, or has ray pipelines.
            let vertex_return = dice.percent(if self.has(Feature::RayPipelines) { 50 } else { 8 });
            let source =
                self.opaque(&mut dice, "scene", TypeInner::AccelerationStructure { vertex_return });
            self.scene = Some((source, vertex_return));
        }
    }

    fn sampled_texture(&mut self, dice: &mut Dice) {
        use ImageDimension::*;
        let multi = dice.percent(12);
        let kind =
            dice.pick(&[ScalarKind::Float, ScalarKind::Float, ScalarKind::Uint, ScalarKind::Sint]);
        let (class, dim) = match dice.percent(25) {
            true => (ImageClass::Depth { multi }, dice.pick(&[D2, D2, D2, Cube])),
            false => {
                (ImageClass::Sampled { kind, multi }, dice.pick(&[D1, D2, D2, D2, D2, D3, Cube]))
            }
        };
        let dim = if multi { D2 } else { dim };
        let arrayed = dice.percent(30) && self.may_be_arrayed(dim, multi);
        self.image(dice, dim, arrayed, class);
    }

    fn may_be_arrayed(&self, dim: ImageDimension, multi: bool) -> bool {
        match dim {
            ImageDimension::D3 => false,
            ImageDimension::D2 | ImageDimension::Cube if !multi => true,
            // wgpu cannot bind these.
            _ => self.has(Feature::BeyondWgsl) && !self.executed(),
        }
    }

    pub(super) fn declare_storage_textures(&mut self, mut dice: Dice) {
        use ImageDimension::*;
        if !self.has(Feature::StorageTextures) {
            return;
        }
        for _ in 0..dice.range(1..=2) {
            let dice = &mut dice.fork();
            let both = StorageAccess::LOAD | StorageAccess::STORE;
            let access =
                dice.pick(&[StorageAccess::LOAD, StorageAccess::STORE, StorageAccess::STORE, both]);
            let atomic = dice.percent(if self.has(Feature::Atomics) { 50 } else { 5 });
            let wide = self.has(Feature::Int64) && !self.executed() && dice.flip();
            let (format, access) = match () {
                _ if atomic && wide => (StorageFormat::R64Uint, StorageAccess::all()),
                _ if atomic => (dice.pick(&PORTABLE_FORMATS[..2]), StorageAccess::all()),
                _ if !self.executed() => {
                    let narrow = FORMATS.iter().filter(|&&format| format != StorageFormat::R64Uint);
                    (*dice.choose(narrow).unwrap_or(&PORTABLE_FORMATS[0]), access)
                }
                _ if access == both => (dice.pick(&PORTABLE_FORMATS[..3]), access),
                _ => (dice.pick(&PORTABLE_FORMATS), access),
            };
            let dim = dice.pick(&[D1, D2, D2, D2, D3]);
            let arrayed = dice.percent(30) && self.may_be_arrayed(dim, false);
            self.storage_texture(dice, dim, arrayed, format, access);
            // Textures that differ in one respect alone show a helper whose key lacks it.
            let alike = PORTABLE_FORMATS[..12].chunks(3).find(|alike| alike.contains(&format));
            if let Some(alike) = alike.filter(|_| !atomic && dice.percent(40)) {
                let format = dice.pick(alike);
                self.storage_texture(dice, dim, arrayed, format, access);
            }
        }
    }

    fn storage_texture(
        &mut self,
        dice: &mut Dice,
        dim: ImageDimension,
        arrayed: bool,
        mut format: StorageFormat,
        access: StorageAccess,
    ) {
        let two = matches!(format, StorageFormat::Rg32Uint | StorageFormat::Rg32Sint);
        if two && self.fenced_if_executed(Fence::Rg32IntegerStorage) {
            format = StorageFormat::Rg32Float;
        }
        self.image(dice, dim, arrayed, ImageClass::Storage { format, access });
    }
}
