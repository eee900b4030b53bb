//! A draw: what feeds a fragment stage, and where its pixels go.

use std::ops::Range;

use naga::{
    Binding, EntryPoint, Handle, Module, ResourceBinding, ScalarKind, StorageFormat, Type,
    TypeInner,
};

use crate::{VertexBuffer, WriterOptions};

/// The bit of `naga::back::spv::WriterFlags` without which Vulkan leaves a point's size undefined.
const FORCE_POINT_SIZE: u32 = 0x8;

/// One draw into cleared targets. Its fragment stage and its resources are those of a `Dispatch`.
///
/// Nothing is culled, counter-clockwise is the front, and every fragment passes the depth test.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Draw {
    /// The IR name of a vertex entry point.
    pub vertex_stage: String,
    /// What the vertices form.
    pub topology: Topology,
    /// The values of `vertex_index`.
    pub vertices: Range<u32>,
    /// The values of `instance_index`.
    pub instances: Range<u32>,
    /// Where the attributes come from.
    pub buffers: Vec<VertexData>,
    /// The width and height of every target.
    pub size: [u32; 2],
    /// 1 or 4. Four samples are resolved to their mean.
    pub samples: u32,
}

/// What the vertices of a draw form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Topology {
    /// A triangle of every three.
    Triangles,
    /// A point of each, one pixel wide.
    Points,
}

/// A vertex buffer and what it holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexData {
    /// Where each attribute lies.
    pub layout: VertexBuffer,
    /// Every element from the first on, also those that the draw passes over.
    #[cfg_attr(feature = "serde", serde(with = "hex"))]
    pub bytes: Vec<u8>,
}

/// A colour target. It follows from what the fragment stage writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColorTarget {
    /// The `@location` that writes it.
    pub location: u32,
    /// Four channels of 32 bits or, where samples are resolved or blended, of `f16`.
    pub format: StorageFormat,
    /// How many channels are written.
    pub channels: u32,
    /// It ends as the first source plus the second source times what it held.
    pub dual_source: bool,
}

impl Draw {
    /// The group under which targets are among a draw's outputs. A colour target's binding is its location.
    pub const TARGETS: u32 = u32::MAX;
    /// The depth target, one `f32` for each pixel. It is an output unless the draw is multisampled.
    pub const DEPTH: ResourceBinding = ResourceBinding { group: Self::TARGETS, binding: 8 };
    /// What the depth target and every channel of floats start as.
    pub const CLEAR_FLOAT: f64 = 0.375;
    /// What every channel of integers starts as.
    pub const CLEAR_INTEGER: u32 = 77;
    /// The most pixels along one side of a target.
    pub const MAX_SIDE: u32 = 64;
    /// The most vertices, all instances counted.
    pub const MAX_VERTICES: u64 = 1024;

    /// One triangle on 4 by 4 pixels, with no vertex buffer yet.
    pub fn new(vertex_stage: impl Into<String>) -> Self {
        Self {
            vertex_stage: vertex_stage.into(),
            topology: Topology::Triangles,
            vertices: 0..3,
            instances: 0..1,
            buffers: Vec::new(),
            size: [4, 4],
            samples: 1,
        }
    }

    /// The targets of a fragment stage with these outputs. Integers cannot be resolved, so a
    /// multisampled draw has no target for them.
    pub fn color_targets(&self, module: &Module, fragment: &EntryPoint) -> Vec<ColorTarget> {
        let target = |(binding, ty): (&Binding, Handle<Type>)| {
            let &Binding::Location { location, blend_src: blend_src @ (None | Some(0)), .. } =
                binding
            else {
                return None;
            };
            let (size, scalar) = module.types[ty].inner.vector_size_and_scalar()?;
            let dual_source = blend_src.is_some();
            let format = match (scalar.kind, self.samples > 1 || dual_source) {
                (ScalarKind::Float, true) => StorageFormat::Rgba16Float,
                (ScalarKind::Float, false) => StorageFormat::Rgba32Float,
                (ScalarKind::Sint, false) => StorageFormat::Rgba32Sint,
                (ScalarKind::Uint, false) => StorageFormat::Rgba32Uint,
                _ => return None,
            };
            let channels = size.map_or(1, |size| size as u32);
            Some(ColorTarget { location, format, channels, dual_source })
        };
        stage_outputs(module, fragment).filter_map(target).collect()
    }

    /// Sets the writers' options that wgpu takes from a pipeline like this one.
    pub fn adjust(&self, options: &mut WriterOptions) {
        let points = self.topology == Topology::Points;
        if points {
            options.spv.flags |= FORCE_POINT_SIZE;
        }
        options.hlsl.multisampled = self.samples > 1;
        options.hlsl.special_constants |= self.vertices.start > 0 || self.instances.start > 0;
        options.msl.allow_and_force_point_size = points;
        if let Some(pulled) = &mut options.msl.vertex_pulling {
            *pulled = self.buffers.iter().map(|buffer| buffer.layout.clone()).collect();
        }
    }
}

impl ColorTarget {
    /// Where it is among a draw's outputs.
    pub fn at(self) -> ResourceBinding {
        ResourceBinding { group: Draw::TARGETS, binding: self.location }
    }
}

/// The inputs of a stage in order, with those of a struct in its place.
pub fn stage_inputs<'a>(
    module: &'a Module,
    entry: &'a EntryPoint,
) -> impl Iterator<Item = (&'a Binding, Handle<Type>)> {
    entry.function.arguments.iter().flat_map(|it| flattened(module, &it.binding, it.ty))
}

/// The outputs of a stage in order.
pub fn stage_outputs<'a>(
    module: &'a Module,
    entry: &'a EntryPoint,
) -> impl Iterator<Item = (&'a Binding, Handle<Type>)> {
    entry.function.result.iter().flat_map(|it| flattened(module, &it.binding, it.ty))
}

fn flattened<'a>(
    module: &'a Module,
    binding: &'a Option<Binding>,
    ty: Handle<Type>,
) -> impl Iterator<Item = (&'a Binding, Handle<Type>)> {
    let members = match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => &members[..],
        _ => &[],
    };
    let all = members.iter().map(|member| (&member.binding, member.ty)).chain([(binding, ty)]);
    all.filter_map(|(binding, ty)| Some((binding.as_ref()?, ty)))
}
