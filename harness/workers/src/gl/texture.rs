//! Textures: their formats, their upload, and reading them back.

use glow::{HasContext, PixelPackData, PixelUnpackData};
use naga::{ImageDimension, Scalar, ScalarKind, StorageFormat};
use naga_case::Texture;
use naga_case::formats::{Channel, channels};
use naga_parity_protocol::Failure;

use super::context::{Gl, failed};
use crate::backend::skip;

/// Where a texture is bound while it is filled or read. OpenGL 4.3 has 96 units, and shaders get the rest.
pub const SPARE_UNIT: u32 = 95;

/// How the driver stores texels, and how they lie in our memory.
#[derive(Clone, Copy)]
pub struct Format {
    internal: u32,
    layout: u32,
    ty: u32,
    bytes: usize,
}

impl Format {
    pub const DEPTH_32: Self = Self::depth(glow::DEPTH_COMPONENT32F, glow::FLOAT, 4);
    const DEPTH_16: Self = Self::depth(glow::DEPTH_COMPONENT16, glow::UNSIGNED_SHORT, 2);

    const fn depth(internal: u32, ty: u32, bytes: usize) -> Self {
        Self { internal, layout: glow::DEPTH_COMPONENT, ty, bytes }
    }

    pub fn of(format: StorageFormat) -> Result<Self, Failure> {
        use StorageFormat as F;
        use glow::*;
        let (internal, ty) = match format {
            F::R8Unorm => (R8, UNSIGNED_BYTE),
            F::R8Snorm => (R8_SNORM, BYTE),
            F::R8Uint => (R8UI, UNSIGNED_BYTE),
            F::R8Sint => (R8I, BYTE),
            F::R16Unorm => (R16, UNSIGNED_SHORT),
            F::R16Snorm => (R16_SNORM, SHORT),
            F::R16Uint => (R16UI, UNSIGNED_SHORT),
            F::R16Sint => (R16I, SHORT),
            F::R16Float => (R16F, HALF_FLOAT),
            F::R32Uint => (R32UI, UNSIGNED_INT),
            F::R32Sint => (R32I, INT),
            F::R32Float => (R32F, FLOAT),
            F::Rg8Unorm => (RG8, UNSIGNED_BYTE),
            F::Rg8Snorm => (RG8_SNORM, BYTE),
            F::Rg8Uint => (RG8UI, UNSIGNED_BYTE),
            F::Rg8Sint => (RG8I, BYTE),
            F::Rg16Unorm => (RG16, UNSIGNED_SHORT),
            F::Rg16Snorm => (RG16_SNORM, SHORT),
            F::Rg16Uint => (RG16UI, UNSIGNED_SHORT),
            F::Rg16Sint => (RG16I, SHORT),
            F::Rg16Float => (RG16F, HALF_FLOAT),
            F::Rg32Uint => (RG32UI, UNSIGNED_INT),
            F::Rg32Sint => (RG32I, INT),
            F::Rg32Float => (RG32F, FLOAT),
            F::Rgba8Unorm | F::Bgra8Unorm => (RGBA8, UNSIGNED_BYTE),
            F::Rgba8Snorm => (RGBA8_SNORM, BYTE),
            F::Rgba8Uint => (RGBA8UI, UNSIGNED_BYTE),
            F::Rgba8Sint => (RGBA8I, BYTE),
            F::Rgba16Unorm => (RGBA16, UNSIGNED_SHORT),
            F::Rgba16Snorm => (RGBA16_SNORM, SHORT),
            F::Rgba16Uint => (RGBA16UI, UNSIGNED_SHORT),
            F::Rgba16Sint => (RGBA16I, SHORT),
            F::Rgba16Float => (RGBA16F, HALF_FLOAT),
            F::Rgba32Uint => (RGBA32UI, UNSIGNED_INT),
            F::Rgba32Sint => (RGBA32I, INT),
            F::Rgba32Float => (RGBA32F, FLOAT),
            F::Rgb10a2Uint => (RGB10_A2UI, UNSIGNED_INT_2_10_10_10_REV),
            F::Rgb10a2Unorm => (RGB10_A2, UNSIGNED_INT_2_10_10_10_REV),
            F::Rg11b10Ufloat => (R11F_G11F_B10F, UNSIGNED_INT_10F_11F_11F_REV),
            F::R64Uint => return skip("OpenGL has no texture of 64-bit integers"),
        };
        let (count, channel) = channels(format);
        let [floats, integers] = match (format, count) {
            (F::Bgra8Unorm, _) => [BGRA, BGRA_INTEGER],
            (F::Rg11b10Ufloat, _) => [RGB, RGB_INTEGER],
            (_, 1) if channel != Channel::Packed => [RED, RED_INTEGER],
            (_, 2) => [RG, RG_INTEGER],
            _ => [RGBA, RGBA_INTEGER],
        };
        let layout = if Scalar::from(format).kind == ScalarKind::Float { floats } else { integers };
        Ok(Self { internal, layout, ty, bytes: count as usize * usize::from(channel.bytes()) })
    }
}

/// What the variable that a texture is bound to says of it.
#[derive(Clone, Copy)]
pub struct Shape {
    pub dim: ImageDimension,
    pub arrayed: bool,
    pub is_depth: bool,
    pub is_es: bool,
}

/// A texture of the current context.
#[derive(Clone, Copy)]
pub struct Uploaded {
    texture: glow::Texture,
    target: u32,
    format: Format,
    size: [u32; 3],
    levels: u32,
}

impl Uploaded {
    /// A target of a draw, with nothing in it yet.
    pub fn blank(gl: &Gl, format: Format, [x, y]: [u32; 2], samples: u32) -> Result<Self, Failure> {
        let target = if samples > 1 { glow::TEXTURE_2D_MULTISAMPLE } else { glow::TEXTURE_2D };
        let blank = Self::named(gl, target, format, [x, y, 1], 1)?;
        let (internal, x, y) = (format.internal, x as i32, y as i32);
        // SAFETY: a context is current, and no memory of ours is passed.
        unsafe {
            match samples {
                1 => gl.tex_storage_2d(target, 1, internal, x, y),
                _ => gl.tex_storage_2d_multisample(target, samples as i32, internal, x, y, true),
            }
        }
        Ok(blank)
    }

    fn named(
        gl: &Gl,
        target: u32,
        format: Format,
        size: [u32; 3],
        levels: u32,
    ) -> Result<Self, Failure> {
        // SAFETY: a context is current, and no memory of ours is passed.
        let texture = unsafe { gl.create_texture() }.map_err(failed)?;
        let named = Self { texture, target, format, size, levels };
        named.bind(gl, SPARE_UNIT);
        Ok(named)
    }

    pub fn new(gl: &Gl, shape: Shape, texture: &Texture) -> Result<Self, Failure> {
        use ImageDimension::*;
        let format = if shape.is_depth { Format::DEPTH_16 } else { Format::of(texture.format)? };
        let Texture { size: [x, y, _], levels, samples, ref texels, .. } = *texture;
        if texture.byte_size(shape.dim) != Some(texels.len())
            || texture.texel_bytes() != format.bytes
        {
            return skip("the texels do not fit their texture");
        }
        if samples > 1 {
            if shape.arrayed {
                return skip("wgpu gives OpenGL no multisampled array");
            }
            let plain = Self::named(gl, glow::TEXTURE_2D, format, [x, y, 1], 1)?;
            plain.upload(gl, &texels.repeat((x * y) as usize));
            let filled = Self::blank(gl, format, [x, y], samples)?;
            return plain.copy_to(gl, &filled).map(|()| filled);
        }
        let target = match (shape.dim, shape.arrayed) {
            (D1, false) if !shape.is_es => glow::TEXTURE_1D,
            (D1, true) if !shape.is_es => glow::TEXTURE_1D_ARRAY,
            (D1 | D2, false) => glow::TEXTURE_2D,
            (D1 | D2, true) => glow::TEXTURE_2D_ARRAY,
            (D3, _) => glow::TEXTURE_3D,
            (Cube, false) => glow::TEXTURE_CUBE_MAP,
            (Cube, true) => glow::TEXTURE_CUBE_MAP_ARRAY,
        };
        let uploaded = Self::named(gl, target, format, texture.size, levels)?;
        uploaded.upload(gl, texels);
        Ok(uploaded)
    }

    /// Each piece that OpenGL takes at once: its target, its level, its size and its bytes.
    fn pieces(&self) -> impl Iterator<Item = (u32, i32, [i32; 3], usize)> {
        (0..self.levels).flat_map(move |level| {
            let ([x, y, z], shrunk) = (self.size, |side: u32| (side >> level).max(1));
            let (first, faces, z) = match self.target {
                glow::TEXTURE_CUBE_MAP => (glow::TEXTURE_CUBE_MAP_POSITIVE_X, 6, 1),
                glow::TEXTURE_3D => (self.target, 1, shrunk(z)),
                _ => (self.target, 1, z),
            };
            let size = [shrunk(x), shrunk(y), z];
            let bytes = size.iter().product::<u32>() as usize * self.format.bytes;
            (first..first + faces)
                .map(move |it| (it, level as i32, size.map(u32::cast_signed), bytes))
        })
    }

    /// It must be bound, and `texels` must fill it.
    fn upload(&self, gl: &Gl, mut texels: &[u8]) {
        let (Format { layout, ty, .. }, internal) = (self.format, self.format.internal as i32);
        // SAFETY: a context is current, and each slice is as long as its tightly packed piece.
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            for (target, level, [x, y, z], bytes) in self.pieces() {
                let data = PixelUnpackData::Slice(texels.split_off(..bytes));
                match target {
                    glow::TEXTURE_1D => {
                        gl.tex_image_1d(target, level, internal, x, 0, layout, ty, data)
                    }
                    glow::TEXTURE_3D | glow::TEXTURE_2D_ARRAY | glow::TEXTURE_CUBE_MAP_ARRAY => {
                        gl.tex_image_3d(target, level, internal, x, y, z, 0, layout, ty, data)
                    }
                    _ => gl.tex_image_2d(target, level, internal, x, y * z, 0, layout, ty, data),
                }
            }
            // Without these, a texture that no sampler goes with is incomplete.
            for (name, value) in [
                (glow::TEXTURE_MAX_LEVEL, self.levels - 1),
                (glow::TEXTURE_MIN_FILTER, glow::NEAREST_MIPMAP_NEAREST),
                (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
            ] {
                gl.tex_parameter_i32(self.target, name, value as i32);
            }
        }
    }

    pub fn download(&self, gl: &Gl) -> Vec<u8> {
        self.bind(gl, SPARE_UNIT);
        let piece = |(target, level, _, bytes)| {
            let (mut texels, Format { layout, ty, .. }) = (vec![0; bytes], self.format);
            // SAFETY: a context is current, and the slice is as long as the tightly packed piece.
            unsafe {
                gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
                gl.get_tex_image(
                    target,
                    level,
                    layout,
                    ty,
                    PixelPackData::Slice(Some(&mut texels)),
                );
            }
            texels
        };
        self.pieces().flat_map(piece).collect()
    }

    pub fn bind(&self, gl: &Gl, unit: u32) {
        // SAFETY: a context is current, and the texture is its own.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(self.target, Some(self.texture));
        }
    }

    pub fn bind_image(&self, gl: &Gl, unit: u32) {
        let (texture, format) = (Some(self.texture), self.format.internal);
        // SAFETY: a context is current, and the texture is its own.
        unsafe { gl.bind_image_texture(unit, texture, 0, true, 0, glow::READ_WRITE, format) }
    }

    pub fn attach(&self, gl: &Gl, framebuffer: u32, attachment: u32) {
        // SAFETY: a context is current, and the texture is its own.
        unsafe {
            gl.framebuffer_texture_2d(framebuffer, attachment, self.target, Some(self.texture), 0)
        }
    }

    /// Resolves samples, or repeats each texel in all of them.
    pub fn copy_to(&self, gl: &Gl, other: &Self) -> Result<(), Failure> {
        let (attachment, mask) = match self.format.layout {
            glow::DEPTH_COMPONENT => (glow::DEPTH_ATTACHMENT, glow::DEPTH_BUFFER_BIT),
            _ => (glow::COLOR_ATTACHMENT0, glow::COLOR_BUFFER_BIT),
        };
        let [x, y, _] = self.size.map(u32::cast_signed);
        // SAFETY: a context is current, and no memory of ours is passed.
        unsafe {
            for (side, texture) in [(glow::READ_FRAMEBUFFER, self), (glow::DRAW_FRAMEBUFFER, other)]
            {
                gl.bind_framebuffer(side, Some(gl.create_framebuffer().map_err(failed)?));
                texture.attach(gl, side, attachment);
                if gl.check_framebuffer_status(side) != glow::FRAMEBUFFER_COMPLETE {
                    return skip("the driver has no multisampled texture of this format");
                }
            }
            gl.blit_framebuffer(0, 0, x, y, 0, 0, x, y, mask, glow::NEAREST);
        }
        Ok(())
    }
}
