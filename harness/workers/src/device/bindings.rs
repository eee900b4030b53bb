//! Puts a dispatch's resources on the device, binds them, and reads back the writable ones.
//!
//! hal numbers registers and slots by the order of bindings alone, so each group is bound from 0.

use std::borrow::Cow;

use naga::ResourceBinding;
use naga_case::{Address, Compare, Dispatch, Resource, Sampler};
use naga_parity_protocol::layout::{Binding, Kind};
use naga_parity_protocol::{Failure, Layout, Outputs};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferUsages};

use super::open::Device;
use super::texture::{Image, Texture};
use super::{errors, limits};
use crate::backend::skip;
use crate::resources::is_writable;

pub struct Bindings<'a> {
    pub pipeline_layout: wgpu::PipelineLayout,
    /// Each group, with its number of dynamic offsets.
    groups: Vec<(wgpu::BindGroup, usize)>,
    immediates: Vec<u8>,
    writable: Vec<(ResourceBinding, Object<'a>)>,
}

enum Object<'a> {
    Buffer(wgpu::Buffer),
    Texture(Texture<'a>),
    Sampler(wgpu::Sampler),
}

impl<'a> Bindings<'a> {
    /// `encoder` gets the passes that fill multisampled textures.
    pub fn new(
        device: &Device,
        encoder: &mut wgpu::CommandEncoder,
        layout: &Layout,
        dispatch: &'a Dispatch,
        visibility: wgpu::ShaderStages,
    ) -> Result<Self, Failure> {
        let (mut layouts, mut groups, mut writable) = (Vec::new(), Vec::new(), Vec::new());
        for group in 0..layout.bindings.last().map_or(0, |last| last.at.group + 1) {
            let members =
                || layout.bindings.iter().filter(move |binding| binding.at.group == group);
            let made: Vec<_> = members()
                .map(|binding| create(device, encoder, binding, dispatch))
                .collect::<Result<_, _>>()?;
            let (group_layout, group) = bind_group(&device.device, &made, visibility);
            let dynamic = |ty| matches!(ty, BindingType::Buffer { has_dynamic_offset: true, .. });
            groups.push((group, made.iter().filter(|(ty, _)| dynamic(*ty)).count()));
            layouts.push(group_layout);
            let written = members().zip(made).filter(|(binding, _)| is_writable(binding.kind));
            writable.extend(written.map(|(binding, (_, object))| (binding.at, object)));
        }
        let pipeline_layout =
            device.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
                immediate_size: layout.immediate_size,
            });
        let mut immediates = dispatch.immediates.clone();
        immediates.resize(layout.immediate_size as usize, 0);
        Ok(Self { pipeline_layout, groups, immediates, writable })
    }

    pub fn bind(&self, pass: &mut wgpu::ComputePass) {
        for (index, (group, offsets)) in (0..).zip(&self.groups) {
            pass.set_bind_group(index, group, &vec![0; *offsets]);
        }
        if !self.immediates.is_empty() {
            pass.set_immediates(0, &self.immediates);
        }
    }

    pub fn bind_for_draw(&self, pass: &mut wgpu::RenderPass) {
        for (index, (group, offsets)) in (0..).zip(&self.groups) {
            pass.set_bind_group(index, group, &vec![0; *offsets]);
        }
        if !self.immediates.is_empty() {
            pass.set_immediates(0, &self.immediates);
        }
    }

    /// Records the copies of everything writable to buffers that the host can read.
    pub fn download(
        self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Download<'a> {
        let mut download = Download(Vec::new());
        for (at, object) in self.writable {
            match object {
                Object::Buffer(buffer) => {
                    let copy = readable(device, buffer.size());
                    encoder.copy_buffer_to_buffer(&buffer, 0, &copy, 0, None);
                    download.0.push((at, copy, None));
                }
                Object::Texture(texture) => {
                    download.add_texture(device, encoder, at, texture.image)
                }
                Object::Sampler(_) => {}
            }
        }
        download
    }
}

/// The copies of a dispatch's results, each with its texture if it is of one.
pub struct Download<'a>(Vec<(ResourceBinding, wgpu::Buffer, Option<Image<'a>>)>);

impl<'a> Download<'a> {
    pub fn add_texture(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        at: ResourceBinding,
        image: Image<'a>,
    ) {
        let copy = readable(device, image.download_size());
        image.download(encoder, &copy);
        self.0.push((at, copy, Some(image)));
    }

    /// Waits for the device, for as long as the supervisor lets it.
    pub fn finish(self, device: &wgpu::Device) -> Result<Outputs, Failure> {
        for (_, copy, _) in &self.0 {
            copy.map_async(wgpu::MapMode::Read, .., drop);
        }
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(errors::crash)?;
        errors::check()?;
        let mut outputs = Outputs::new();
        for (at, copy, texture) in self.0 {
            let bytes = copy.get_mapped_range(..).map_err(errors::crash)?;
            outputs.insert(at, texture.map_or_else(|| bytes.to_vec(), |t| t.texels_from(&bytes)));
        }
        Ok(outputs)
    }
}

fn readable(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn bind_group(
    device: &wgpu::Device,
    members: &[(BindingType, Object)],
    visibility: wgpu::ShaderStages,
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let (mut types, mut entries) = (Vec::new(), Vec::new());
    for (binding, (ty, object)) in (0..).zip(members) {
        types.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None });
        let resource = match object {
            Object::Buffer(buffer) => buffer.as_entire_binding(),
            Object::Texture(texture) => BindingResource::TextureView(&texture.view),
            Object::Sampler(sampler) => BindingResource::Sampler(sampler),
        };
        entries.push(wgpu::BindGroupEntry { binding, resource });
    }
    let label = None;
    let layout = device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &types });
    let descriptor = wgpu::BindGroupDescriptor { label, layout: &layout, entries: &entries };
    let group = device.create_bind_group(&descriptor);
    (layout, group)
}

fn create<'a>(
    device: &Device,
    encoder: &mut wgpu::CommandEncoder,
    binding: &Binding,
    dispatch: &'a Dispatch,
) -> Result<(BindingType, Object<'a>), Failure> {
    match (binding.kind, dispatch.resources.get(&binding.at)) {
        _ if binding.count.is_some() => skip("a dispatch cannot fill a binding array"),
        (Kind::AccelerationStructure, _) => {
            skip("a dispatch cannot fill an acceleration structure")
        }
        (Kind::Uniform | Kind::Storage { .. }, Some(Resource::Buffer(bytes))) => {
            buffer(device, binding, bytes)
        }
        (Kind::Texture { dim, arrayed, class }, Some(Resource::Texture(contents))) => {
            let is_linear =
                |r: &Resource| matches!(r, Resource::Sampler(sampler) if sampler.linear);
            let filtered = dispatch.resources.values().any(is_linear);
            let texture = Texture::new(device, encoder, (dim, arrayed, class), contents, filtered)?;
            Ok((texture.binding_type, Object::Texture(texture)))
        }
        (Kind::Sampler { comparison }, Some(Resource::Sampler(state)))
            if comparison == state.compare.is_some() =>
        {
            Ok(sampler(&device.device, state))
        }
        _ => skip("the dispatch has no resource of the kind that a binding needs"),
    }
}

fn buffer<'a>(
    device: &Device,
    binding: &Binding,
    bytes: &[u8],
) -> Result<(BindingType, Object<'a>), Failure> {
    if bytes.is_empty() || !bytes.len().is_multiple_of(4) {
        return skip("a buffer is empty, or ends within a word");
    }
    let mut contents = Cow::Borrowed(bytes);
    let (ty, usage, most) = if let Kind::Storage { writable } = binding.kind {
        let ty = wgpu::BufferBindingType::Storage { read_only: !writable };
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        (ty, usage, device.limits.max_storage_buffer_binding_size)
    } else {
        // Devices load uniforms in rows of 16 bytes, and may count a part of one as out of bounds.
        contents.to_mut().resize(bytes.len().next_multiple_of(16), 0);
        let most = device.limits.max_uniform_buffer_binding_size;
        (wgpu::BufferBindingType::Uniform, BufferUsages::UNIFORM, most)
    };
    limits::within("a buffer's size", contents.len() as u64, most)?;
    let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents: &contents, usage };
    let has_dynamic_offset =
        device.backend == wgpu::Backend::Dx12 && binding.dx12_offset_index.is_some();
    let ty = BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    Ok((ty, Object::Buffer(device.device.create_buffer_init(&descriptor))))
}

fn sampler<'a>(device: &wgpu::Device, state: &Sampler) -> (BindingType, Object<'a>) {
    let address = match state.address {
        Address::ClampToEdge => wgpu::AddressMode::ClampToEdge,
        Address::Repeat => wgpu::AddressMode::Repeat,
        Address::MirrorRepeat => wgpu::AddressMode::MirrorRepeat,
    };
    let filter = if state.linear { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
    let compare = state.compare.map(|compare| match compare {
        Compare::Less => wgpu::CompareFunction::Less,
        Compare::GreaterEqual => wgpu::CompareFunction::GreaterEqual,
    });
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address,
        address_mode_v: address,
        address_mode_w: address,
        mag_filter: filter,
        min_filter: filter,
        compare,
        ..wgpu::SamplerDescriptor::default()
    });
    let ty = match compare {
        Some(_) => wgpu::SamplerBindingType::Comparison,
        None => wgpu::SamplerBindingType::Filtering,
    };
    (BindingType::Sampler(ty), Object::Sampler(sampler))
}
