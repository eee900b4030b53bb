//! The render pipeline and the render pass of a draw.

use naga::{ResourceBinding, Scalar, ScalarKind, StorageFormat};
use naga_case::{ColorTarget, Draw, Topology, VertexStep};
use naga_parity_protocol::{Failure, Layout};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use wgpu::util::DeviceExt;
use wgpu::{BlendFactor, Features, TextureFormat, TextureUsages};
use wgpu_naga_bridge::map_storage_format_from_naga;

use super::bindings::Bindings;
use super::limits::within;
use super::open::Device;
use super::texture::Image;
use crate::backend::skip;
use crate::resources::is_writable;

const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// The written list of what a device may lack for a draw.
pub fn check(
    device: &Device,
    layout: &Layout,
    draw: &Draw,
    targets: &[ColorTarget],
) -> Result<(), Failure> {
    // Both stages see every binding, so that Metal numbers their slots alike.
    if layout.bindings.iter().any(|it| is_writable(it.kind))
        && !device.has(Features::VERTEX_WRITABLE_STORAGE)
    {
        return skip("the device binds no writable storage to a vertex stage");
    } else if targets.iter().any(|it| it.dual_source) && !device.has(Features::DUAL_SOURCE_BLENDING)
    {
        return skip("the device has no dual-source blending");
    }
    let limits = &device.limits;
    let bytes =
        targets.iter().map(|it| if it.format == StorageFormat::Rgba16Float { 8 } else { 16 });
    within("the bytes of a pixel", bytes.sum(), limits.max_color_attachment_bytes_per_sample)?;
    within("colour targets", slots(targets).len() as u32, limits.max_color_attachments)?;
    within("vertex buffers", draw.buffers.len() as u32, limits.max_vertex_buffers)?;
    draw.buffers.iter().try_for_each(|buffer| {
        within(
            "a vertex buffer's stride",
            buffer.layout.stride,
            limits.max_vertex_buffer_array_stride,
        )?;
        let last = buffer.layout.attributes.iter().map(|it| it.location.saturating_add(1)).max();
        within("vertex attributes", last.unwrap_or(0), limits.max_vertex_attributes)
    })
}

/// Each target at its location, with gaps between.
fn slots(targets: &[ColorTarget]) -> Vec<Option<ColorTarget>> {
    let end = targets.iter().map(|it| it.location.saturating_add(1).min(64)).max().unwrap_or(0);
    (0..end).map(|location| targets.iter().copied().find(|it| it.location == location)).collect()
}

pub fn pipeline(
    device: &wgpu::Device,
    bindings: &Bindings,
    [vertex, fragment]: &[(wgpu::ShaderModule, &str); 2],
    draw: &Draw,
    targets: &[ColorTarget],
) -> Result<wgpu::RenderPipeline, Failure> {
    let attributes =
        draw.buffers.iter().map(|it| it.layout.attributes.iter().map(attribute).collect());
    let attributes: Vec<Vec<_>> = attributes.collect::<Result<_, _>>()?;
    let buffers = draw.buffers.iter().zip(&attributes).map(|(buffer, attributes)| {
        let (array_stride, step_mode) = match buffer.layout.step {
            VertexStep::Constant => (0, wgpu::VertexStepMode::Vertex),
            VertexStep::ByVertex => (buffer.layout.stride.into(), wgpu::VertexStepMode::Vertex),
            VertexStep::ByInstance => (buffer.layout.stride.into(), wgpu::VertexStepMode::Instance),
        };
        Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
    });
    let topology = match draw.topology {
        Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
        Topology::Points => wgpu::PrimitiveTopology::PointList,
    };
    Ok(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&bindings.pipeline_layout),
        vertex: wgpu::VertexState {
            module: &vertex.0,
            entry_point: Some(vertex.1),
            compilation_options: Default::default(),
            buffers: &buffers.collect::<Vec<_>>(),
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: draw.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module: &fragment.0,
            entry_point: Some(fragment.1),
            compilation_options: Default::default(),
            targets: &slots(targets).into_iter().map(|it| it.map(color_state)).collect::<Vec<_>>(),
        }),
        multiview_mask: None,
        cache: None,
    }))
}

fn attribute(attribute: &naga_case::VertexAttribute) -> Result<wgpu::VertexAttribute, Failure> {
    let format = wgpu::VertexFormat::deserialize(attribute.format.as_str().into_deserializer())
        .or_else(|_: serde::de::value::Error| skip("wgpu has no such vertex format"))?;
    Ok(wgpu::VertexAttribute {
        format,
        offset: attribute.offset.into(),
        shader_location: attribute.location,
    })
}

fn color_state(target: ColorTarget) -> wgpu::ColorTargetState {
    let part = |dst_factor| wgpu::BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let blend =
        wgpu::BlendState { color: part(BlendFactor::Src1), alpha: part(BlendFactor::Src1Alpha) };
    wgpu::ColorTargetState {
        format: map_storage_format_from_naga(target.format),
        blend: target.dual_source.then_some(blend),
        write_mask: wgpu::ColorWrites::from_bits_truncate((1 << target.channels) - 1),
    }
}

/// Records the pass, and gives the targets that can be read back.
pub fn record(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    bindings: &Bindings,
    draw: &Draw,
    targets: &[ColorTarget],
) -> Vec<(ResourceBinding, Image<'static>)> {
    let mut images = Vec::new();
    let mut view = |at, format, sample_count| {
        let texture = texture(device, draw.size, format, sample_count);
        let view = texture.create_view(&Default::default());
        images.extend((sample_count == 1).then_some((at, Image { texture, texels: &[] })));
        view
    };
    let depth = view(Draw::DEPTH, DEPTH, draw.samples);
    let colors = slots(targets).into_iter().map(|target| {
        let (at, format) = (target?.at(), map_storage_format_from_naga(target?.format));
        let resolved = (draw.samples > 1).then(|| view(at, format, 1));
        Some((view(at, format, draw.samples), resolved, clear_color(target?.format)))
    });
    let colors: Vec<_> = colors.collect();
    let attachments = colors.iter().map(|color| {
        let (view, resolved, clear) = color.as_ref()?;
        let (resolve_target, ops) = (resolved.as_ref(), cleared_to(*clear));
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &attachments.collect::<Vec<_>>(),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(cleared_to(Draw::CLEAR_FLOAT as f32)),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    bindings.bind_for_draw(&mut pass);
    for (slot, buffer) in (0..).zip(&draw.buffers) {
        let (contents, usage) = (&buffer.bytes, wgpu::BufferUsages::VERTEX);
        let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
        pass.set_vertex_buffer(slot, device.create_buffer_init(&descriptor).slice(..));
    }
    pass.draw(draw.vertices.clone(), draw.instances.clone());
    images
}

fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
) -> wgpu::Texture {
    let readable = if sample_count == 1 { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

fn clear_color(format: StorageFormat) -> wgpu::Color {
    let is_float = Scalar::from(format).kind == ScalarKind::Float;
    let value = if is_float { Draw::CLEAR_FLOAT } else { Draw::CLEAR_INTEGER.into() };
    wgpu::Color { r: value, g: value, b: value, a: value }
}

fn cleared_to<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}
