//! Fills a multisampled texture, which no API can upload to, by clearing it to one texel's value.

use naga_parity_protocol::Failure;
use wgpu::TextureFormat::{self, *};

use super::open::Device;
use crate::backend::skip;

pub fn fill(
    device: &Device,
    encoder: &mut wgpu::CommandEncoder,
    descriptor: &wgpu::TextureDescriptor,
    contents: &naga_case::Texture,
) -> Result<wgpu::Texture, Failure> {
    let Some(value) = decode(descriptor.format, &contents.texels) else {
        return skip("no clear value is known for the format of a multisampled texture");
    };
    let is_integer = naga::Scalar::from(contents.format).kind != naga::ScalarKind::Float;
    let rounds = is_integer && value.iter().any(|&channel| f64::from(channel as f32) != channel);
    if rounds && device.backend == wgpu::Backend::Dx12 {
        return skip("DX12 clears with 32-bit floats, which cannot hold a multisampled texel");
    }
    let texture = device.device.create_texture(descriptor);
    for layer in 0..descriptor.size.depth_or_array_layers {
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..wgpu::TextureViewDescriptor::default()
        });
        clear(encoder, &view, descriptor.format.has_depth_aspect(), value);
    }
    Ok(texture)
}

fn clear(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    is_depth: bool,
    [r, g, b, a]: [f64; 4],
) {
    fn to<T>(value: T) -> wgpu::Operations<T> {
        wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
    }
    let ops = to(wgpu::Color { r, g, b, a });
    let color = [Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })];
    let depth_ops = Some(to(r as f32));
    let depth = wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if is_depth { &[] } else { &color },
        depth_stencil_attachment: is_depth.then_some(depth),
        ..wgpu::RenderPassDescriptor::default()
    });
}

/// The channels of one texel, in the order red, green, blue, alpha.
fn decode(format: TextureFormat, texel: &[u8]) -> Option<[f64; 4]> {
    let signed = |bits: u32, width: u32| f64::from((bits << (32 - width)) as i32 >> (32 - width));
    let largest = |width: u32| f64::from(u32::MAX >> (32 - width));
    let mut rest = texel.iter().rev().fold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
    let channels = usize::from(format.components());
    let mut value = [0.0; 4];
    for (index, channel) in value.iter_mut().enumerate().take(channels) {
        let width = match format {
            Rgb10a2Uint | Rgb10a2Unorm => [10, 10, 10, 2][index],
            _ => (texel.len() * 8 / channels).min(32) as u32,
        };
        let bits = rest as u32 & u32::MAX >> (32 - width);
        rest >>= width;
        *channel = match format {
            R8Unorm | Rg8Unorm | Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm | R16Unorm | Rg16Unorm
            | Rgba16Unorm | Depth16Unorm => f64::from(bits) / largest(width),
            R8Snorm | Rg8Snorm | Rgba8Snorm | R16Snorm | Rg16Snorm | Rgba16Snorm => {
                (signed(bits, width) / largest(width - 1)).max(-1.0)
            }
            R8Uint | Rg8Uint | Rgba8Uint | Rgb10a2Uint | R16Uint | Rg16Uint | Rgba16Uint
            | R32Uint | Rg32Uint | Rgba32Uint => f64::from(bits),
            R8Sint | Rg8Sint | Rgba8Sint | R16Sint | Rg16Sint | Rgba16Sint | R32Sint | Rg32Sint
            | Rgba32Sint => signed(bits, width),
            R16Float | Rg16Float | Rgba16Float => half::f16::from_bits(bits as u16).into(),
            R32Float | Rg32Float | Rgba32Float => f32::from_bits(bits).into(),
            _ => return None,
        };
    }
    if format == Bgra8Unorm {
        value.swap(0, 2);
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_channel_is_decoded() {
        let texels: [(TextureFormat, &[u8], [f64; 4]); 6] = [
            (Bgra8Unorm, &[255, 0, 51, 0], [0.2, 0.0, 1.0, 0.0]),
            (Rg8Snorm, &[0x80, 0x7f], [-1.0, 1.0, 0.0, 0.0]),
            (Rg16Sint, &[0xfe, 0xff, 3, 0], [-2.0, 3.0, 0.0, 0.0]),
            (R32Uint, &[0xff; 4], [4294967295.0, 0.0, 0.0, 0.0]),
            (R16Float, &[0x00, 0xbe], [-1.5, 0.0, 0.0, 0.0]),
            (Rgb10a2Uint, &[1, 8, 0x30, 0xc0], [1.0, 2.0, 3.0, 3.0]),
        ];
        for (format, texel, value) in texels {
            assert_eq!(decode(format, texel), Some(value), "{format:?}");
        }
        assert_eq!(decode(Rg11b10Ufloat, &[0; 4]), None);
    }
}
