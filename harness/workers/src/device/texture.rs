//! One texture of a dispatch: what rules it out, how it is filled, and how it is read back.

use naga::{ImageClass, ImageDimension, ScalarKind, StorageAccess, StorageFormat};
use naga_parity_protocol::Failure;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{
    BindingType, StorageTextureAccess, TextureDimension, TextureFormat,
    TextureFormatFeatureFlags as Flags, TextureSampleType, TextureUsages, TextureViewDimension,
};

use super::open::Device;
use super::{limits, multisampled};
use crate::backend::skip;

pub struct Texture<'a> {
    pub view: wgpu::TextureView,
    pub binding_type: BindingType,
    pub image: Image<'a>,
}

/// A texture that can be read back.
pub struct Image<'a> {
    pub texture: wgpu::Texture,
    /// What it started with. A download replaces level 0.
    pub texels: &'a [u8],
}

impl<'a> Texture<'a> {
    /// `filtered` says that a linear sampler may be used on it.
    pub fn new(
        device: &Device,
        encoder: &mut wgpu::CommandEncoder,
        (dim, arrayed, class): (ImageDimension, bool, ImageClass),
        contents: &'a naga_case::Texture,
        filtered: bool,
    ) -> Result<Self, Failure> {
        let dimension = view_dimension(dim, arrayed)?;
        let (format, binding_type) = binding(class, dimension, contents)?;
        let is_storage = matches!(class, ImageClass::Storage { .. });
        let [width, height, depth_or_array_layers] = contents.size;
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers },
            mip_level_count: contents.levels,
            sample_count: contents.samples,
            dimension: dimension.compatible_texture_dimension(),
            format,
            usage: usage(binding_type),
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        check_shape(device, &descriptor, dimension, contents.texels.len())?;
        check_format(device, &descriptor, binding_type, filtered)?;
        let texture = if contents.samples > 1 {
            multisampled::fill(device, encoder, &descriptor, contents)?
        } else {
            let (queue, order) = (&device.queue, TextureDataOrder::MipMajor);
            device.device.create_texture_with_data(queue, &descriptor, order, &contents.texels)
        };
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(dimension),
            mip_level_count: is_storage.then_some(1),
            ..wgpu::TextureViewDescriptor::default()
        });
        Ok(Self { view, binding_type, image: Image { texture, texels: &contents.texels } })
    }
}

impl Image<'_> {
    /// The bytes of a row of level 0, and from one row to the next in a download.
    fn row(&self) -> (u32, u32) {
        let length = self.texture.width() * texel_size(self.texture.format());
        (length, length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT))
    }

    pub fn download_size(&self) -> u64 {
        let rows = self.texture.height() * self.texture.depth_or_array_layers();
        u64::from(self.row().1) * u64::from(rows)
    }

    /// Copies level 0, the only one that a shader can write.
    pub fn download(&self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(self.row().1),
            rows_per_image: Some(self.texture.height()),
        };
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), to, self.texture.size());
    }

    /// Every level, tightly packed, given what [`Self::download`] copied.
    pub fn texels_from(&self, download: &[u8]) -> Vec<u8> {
        let (length, stride) = (self.row().0 as usize, self.row().1 as usize);
        let rows = download.chunks(stride).flat_map(|padded| &padded[..length]);
        let later_levels = self.texels.get(download.len() / stride * length..).unwrap_or_default();
        rows.chain(later_levels).copied().collect()
    }
}

fn texel_size(format: TextureFormat) -> u32 {
    format.block_copy_size(None).expect("no format here has two aspects")
}

fn view_dimension(dim: ImageDimension, arrayed: bool) -> Result<TextureViewDimension, Failure> {
    Ok(match (dim, arrayed) {
        (ImageDimension::D1, false) => TextureViewDimension::D1,
        (ImageDimension::D2, false) => TextureViewDimension::D2,
        (ImageDimension::D2, true) => TextureViewDimension::D2Array,
        (ImageDimension::D3, false) => TextureViewDimension::D3,
        (ImageDimension::Cube, false) => TextureViewDimension::Cube,
        (ImageDimension::Cube, true) => TextureViewDimension::CubeArray,
        (ImageDimension::D1 | ImageDimension::D3, true) => {
            return skip("wgpu has no arrays of 1D or 3D textures");
        }
    })
}

fn binding(
    class: ImageClass,
    view_dimension: TextureViewDimension,
    contents: &naga_case::Texture,
) -> Result<(TextureFormat, BindingType), Failure> {
    let format = wgpu_naga_bridge::map_storage_format_from_naga(contents.format);
    let multisampled = contents.samples > 1;
    let sampled = |sample_type| BindingType::Texture { sample_type, view_dimension, multisampled };
    let is_2d = view_dimension.compatible_texture_dimension() == TextureDimension::D2;
    let is_cube =
        matches!(view_dimension, TextureViewDimension::Cube | TextureViewDimension::CubeArray);
    match class {
        ImageClass::External => skip("a dispatch cannot fill an external texture"),
        ImageClass::Depth { .. } if !is_2d => skip("wgpu has no 1D or 3D depth textures"),
        ImageClass::Storage { .. } if is_cube => skip("wgpu has no cube storage textures"),
        _ if class.is_multisampled() != multisampled => skip(UNSUITED),
        _ if multisampled && view_dimension != TextureViewDimension::D2 => {
            skip("wgpu cannot bind a multisampled texture with layers")
        }
        ImageClass::Depth { .. } if contents.format == StorageFormat::R16Unorm => {
            Ok((TextureFormat::Depth16Unorm, sampled(TextureSampleType::Depth)))
        }
        ImageClass::Sampled { kind, .. } if naga::Scalar::from(contents.format).kind == kind => {
            let sample_type = match kind {
                ScalarKind::Sint => TextureSampleType::Sint,
                ScalarKind::Uint => TextureSampleType::Uint,
                _ => TextureSampleType::Float { filterable: false },
            };
            Ok((format, sampled(sample_type)))
        }
        ImageClass::Storage { format: declared, access } if declared == contents.format => {
            let access = match access {
                _ if access.contains(StorageAccess::ATOMIC) => StorageTextureAccess::Atomic,
                StorageAccess::LOAD => StorageTextureAccess::ReadOnly,
                StorageAccess::STORE => StorageTextureAccess::WriteOnly,
                _ => StorageTextureAccess::ReadWrite,
            };
            Ok((format, BindingType::StorageTexture { access, format, view_dimension }))
        }
        _ => skip(UNSUITED),
    }
}

const UNSUITED: &str = "a texture of the dispatch does not suit its variable's type";

fn usage(binding: BindingType) -> TextureUsages {
    let storage =
        TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    match binding {
        BindingType::StorageTexture { access: StorageTextureAccess::Atomic, .. } => {
            storage | TextureUsages::STORAGE_ATOMIC
        }
        BindingType::StorageTexture { .. } => storage,
        BindingType::Texture { multisampled: true, .. } => {
            TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT
        }
        _ => TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    }
}

fn check_shape(
    device: &Device,
    texture: &wgpu::TextureDescriptor,
    dimension: TextureViewDimension,
    bytes: usize,
) -> Result<(), Failure> {
    let wgpu::Extent3d { width, height, depth_or_array_layers: depth } = texture.size;
    let limits = &device.limits;
    let (side, deepest) = match texture.dimension {
        TextureDimension::D1 => (limits.max_texture_dimension_1d, 1),
        TextureDimension::D2 => (limits.max_texture_dimension_2d, limits.max_texture_array_layers),
        TextureDimension::D3 => (limits.max_texture_dimension_3d, limits.max_texture_dimension_3d),
    };
    limits::within("a texture's size", width.max(height), side)?;
    limits::within("a texture's size", depth, deepest)?;
    let is_multisampled = texture.sample_count > 1;
    let suits_view = match dimension {
        TextureViewDimension::D1 => height == 1,
        TextureViewDimension::D2 => depth == 1,
        TextureViewDimension::Cube => width == height && depth == 6,
        TextureViewDimension::CubeArray => width == height && depth % 6 == 0,
        TextureViewDimension::D2Array | TextureViewDimension::D3 => true,
    };
    if !suits_view || [width, height, depth, texture.sample_count].contains(&0) {
        return skip(UNSUITED);
    }
    let most_levels = if is_multisampled { 1 } else { texture.size.max_mips(texture.dimension) };
    if !(1..=most_levels).contains(&texture.mip_level_count) {
        return skip("a texture has a number of levels that wgpu does not allow");
    }
    let levels = (0..texture.mip_level_count).filter_map(|level| texture.mip_level_size(level));
    let volume = |size: wgpu::Extent3d| {
        u64::from(size.width) * u64::from(size.height) * u64::from(size.depth_or_array_layers)
    };
    let texels = if is_multisampled { 1 } else { levels.map(volume).sum() };
    if texels * u64::from(texel_size(texture.format)) != bytes as u64 {
        return skip("a texture's texels do not match its size");
    }
    Ok(())
}

fn check_format(
    device: &Device,
    texture: &wgpu::TextureDescriptor,
    binding: BindingType,
    filtered: bool,
) -> Result<(), Failure> {
    let features = device.adapter.get_texture_format_features(texture.format);
    let needed = match binding {
        BindingType::StorageTexture { access, .. } => match access {
            StorageTextureAccess::ReadOnly => Flags::STORAGE_READ_ONLY,
            StorageTextureAccess::WriteOnly => Flags::STORAGE_WRITE_ONLY,
            StorageTextureAccess::ReadWrite => Flags::STORAGE_READ_WRITE,
            StorageTextureAccess::Atomic => Flags::STORAGE_ATOMIC,
        },
        BindingType::Texture {
            sample_type: TextureSampleType::Float { .. },
            multisampled: false,
            ..
        } if filtered => Flags::FILTERABLE,
        _ => Flags::empty(),
    };
    let supported = device.has(texture.format.required_features())
        && features.allowed_usages.contains(texture.usage)
        && features.flags.contains(needed)
        && features.flags.sample_count_supported(texture.sample_count);
    if supported { Ok(()) } else { skip("the device cannot use a texture's format in that way") }
}
