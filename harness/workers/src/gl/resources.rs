//! Uploads a dispatch's resources to their slots, and reads back those that may change.

use glow::HasContext;
use naga::{ImageClass, ResourceBinding};
use naga_case::{Address, Compare, Dispatch, Resource, Sampler};
use naga_parity_protocol::layout::Kind;
use naga_parity_protocol::{Failure, Layout, Outputs};

use super::context::{Gl, failed};
use super::program::Linked;
use super::texture::{SPARE_UNIT, Shape, Uploaded};
use crate::backend::skip;
use crate::resources::is_writable;

/// The resources that a shader may write.
#[derive(Default)]
pub struct Bound {
    buffers: Vec<(ResourceBinding, glow::Buffer, usize)>,
    textures: Vec<(ResourceBinding, Uploaded)>,
}

impl Bound {
    pub fn new(
        gl: &Gl,
        program: &Linked<'_>,
        layout: &Layout,
        dispatch: &Dispatch,
    ) -> Result<Self, Failure> {
        let mut bound = Self::default();
        for (binding, slot) in layout.gl_slots() {
            let (at, kind) = (binding.at, binding.kind);
            within_limits(gl, kind, slot)?;
            match (kind, dispatch.resources.get(&at).filter(|_| binding.count.is_none())) {
                (Kind::Uniform, Some(Resource::Buffer(bytes))) => {
                    // A block in `std140` ends at a multiple of 16.
                    let mut padded = bytes.clone();
                    padded.resize(bytes.len().next_multiple_of(16), 0);
                    buffer(gl, glow::UNIFORM_BUFFER, Some(slot), &padded)?;
                }
                (Kind::Storage { writable }, Some(Resource::Buffer(bytes))) => {
                    let buffer = buffer(gl, glow::SHADER_STORAGE_BUFFER, Some(slot), bytes)?;
                    bound.buffers.extend(writable.then_some((at, buffer, bytes.len())));
                }
                (Kind::Texture { dim, arrayed, class }, Some(Resource::Texture(texture))) => {
                    let is_depth = matches!(class, ImageClass::Depth { .. });
                    let shape = Shape { dim, arrayed, is_depth, is_es: program.is_es };
                    let uploaded = Uploaded::new(gl, shape, texture)?;
                    match class {
                        ImageClass::Storage { .. } => uploaded.bind_image(gl, slot),
                        _ => {
                            uploaded.bind(gl, slot);
                            let sampler = sampler_of(program, dispatch, at)?;
                            sampler.map_or(Ok(()), |it| bind_sampler(gl, slot, it))?;
                        }
                    }
                    bound.textures.extend(is_writable(kind).then_some((at, uploaded)));
                }
                (Kind::Sampler { .. }, Some(Resource::Sampler(_))) => {}
                _ => return skip("OpenGL cannot bind one of the resources"),
            }
            name_slot(gl, program, at, kind, slot);
        }
        program.set_immediates(gl, &dispatch.immediates)?;
        Ok(bound)
    }

    pub fn download(&self, gl: &Gl) -> Outputs {
        // SAFETY: a context is current, and each slice is as long as its buffer.
        let buffers = unsafe {
            gl.memory_barrier(glow::ALL_BARRIER_BITS);
            self.buffers.iter().map(|&(at, buffer, length)| {
                let mut bytes = vec![0; length];
                gl.bind_buffer(glow::COPY_READ_BUFFER, Some(buffer));
                gl.get_buffer_sub_data(glow::COPY_READ_BUFFER, 0, &mut bytes);
                (at, bytes)
            })
        };
        buffers.chain(self.textures.iter().map(|(at, it)| (*at, it.download(gl)))).collect()
    }
}

pub fn buffer(
    gl: &Gl,
    target: u32,
    slot: Option<u32>,
    bytes: &[u8],
) -> Result<glow::Buffer, Failure> {
    // SAFETY: a context is current, and the driver copies the slice.
    unsafe {
        let buffer = gl.create_buffer().map_err(failed)?;
        gl.bind_buffer(target, Some(buffer));
        gl.buffer_data_u8_slice(target, bytes, glow::DYNAMIC_COPY);
        slot.into_iter().for_each(|slot| gl.bind_buffer_base(target, slot, Some(buffer)));
        Ok(buffer)
    }
}

fn within_limits(gl: &Gl, kind: Kind, slot: u32) -> Result<(), Failure> {
    let limit = match kind {
        Kind::Uniform => glow::MAX_UNIFORM_BUFFER_BINDINGS,
        Kind::Storage { .. } => glow::MAX_SHADER_STORAGE_BUFFER_BINDINGS,
        Kind::Texture { class: ImageClass::Storage { .. }, .. } => glow::MAX_IMAGE_UNITS,
        _ => glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS,
    };
    // SAFETY: a context is current, and each of these limits is one integer.
    match slot < unsafe { gl.get_parameter_i32(limit) }.cast_unsigned().min(SPARE_UNIT) {
        true => Ok(()),
        false => skip("the shader has more resources than the driver takes"),
    }
}

/// Binds a resource by its name, in a version that has no `binding` qualifier.
fn name_slot(gl: &Gl, linked: &Linked<'_>, at: ResourceBinding, kind: Kind, slot: u32) {
    let (program, all) = (linked.program, linked.reflections.iter().flat_map(|it| &it.resources));
    for (name, _) in all.filter(|(_, own)| !linked.has_binding_qualifiers && **own == at) {
        // SAFETY: a context is current, and the program is in use.
        unsafe {
            match kind {
                Kind::Uniform => gl
                    .get_uniform_block_index(program, name)
                    .map(|block| gl.uniform_block_binding(program, block, slot)),
                Kind::Storage { .. } => gl
                    .get_shader_storage_block_index(program, name)
                    .map(|block| gl.shader_storage_block_binding(program, block, slot)),
                _ => linked.uniform(gl, name).map(|it| gl.uniform_1_i32(Some(&it), slot as i32)),
            };
        }
    }
}

fn sampler_of(
    program: &Linked<'_>,
    dispatch: &Dispatch,
    texture: ResourceBinding,
) -> Result<Option<Sampler>, Failure> {
    let paired = program.reflections.iter().flat_map(|stage| {
        let own = stage
            .samplers
            .iter()
            .filter(move |(name, _)| stage.resources.get(*name) == Some(&texture));
        own.map(|(_, at)| dispatch.resources.get(at))
    });
    let mut states = paired.filter_map(|resource| match resource? {
        Resource::Sampler(sampler) => Some(*sampler),
        _ => None,
    });
    let first = states.next();
    if states.any(|other| Some(other) != first) {
        return skip("OpenGL cannot give a texture another sampler in each stage");
    }
    Ok(first)
}

fn bind_sampler(gl: &Gl, slot: u32, state: Sampler) -> Result<(), Failure> {
    let (magnify, minify) = match state.linear {
        true => (glow::LINEAR, glow::LINEAR_MIPMAP_NEAREST),
        false => (glow::NEAREST, glow::NEAREST_MIPMAP_NEAREST),
    };
    let wrap = match state.address {
        Address::ClampToEdge => glow::CLAMP_TO_EDGE,
        Address::Repeat => glow::REPEAT,
        Address::MirrorRepeat => glow::MIRRORED_REPEAT,
    };
    let (mode, compare) = match state.compare {
        None => (glow::NONE, glow::LESS),
        Some(Compare::Less) => (glow::COMPARE_REF_TO_TEXTURE, glow::LESS),
        Some(Compare::GreaterEqual) => (glow::COMPARE_REF_TO_TEXTURE, glow::GEQUAL),
    };
    let parameters = [
        (glow::TEXTURE_MAG_FILTER, magnify),
        (glow::TEXTURE_MIN_FILTER, minify),
        (glow::TEXTURE_WRAP_S, wrap),
        (glow::TEXTURE_WRAP_T, wrap),
        (glow::TEXTURE_WRAP_R, wrap),
        (glow::TEXTURE_COMPARE_MODE, mode),
        (glow::TEXTURE_COMPARE_FUNC, compare),
    ];
    // SAFETY: a context is current, and no memory of ours is passed.
    unsafe {
        let sampler = gl.create_sampler().map_err(failed)?;
        for (name, value) in parameters {
            gl.sampler_parameter_i32(sampler, name, value as i32);
        }
        gl.bind_sampler(slot, Some(sampler));
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
    }
    Ok(())
}
