//! Compiles and links the stages, and sets the uniforms that stand for immediate data.

use std::collections::HashMap;
use std::sync::LazyLock;

use glow::HasContext;
use naga::ShaderStage;
use naga_parity_protocol::{Code, EntryPoint, Failure, GlReflection};
use regex::Regex;

use super::context::{Gl, failed};
use crate::backend::skip;

/// Parts of Mesa's errors that are no fault of the code, and the reason under which each is counted.
const LIMITS: &[(&str, &str)] = &[
    ("extension `GL_", "the driver lacks an extension"),
    ("is not supported. Supported versions", "the driver lacks this version of GLSL"),
    ("Too many ", "the shader has more resources than the driver takes"),
    ("too many ", "the shader has more resources than the driver takes"),
    ("Too much shared memory", "the shader has more workgroup memory than the driver takes"),
    ("exceeds MAX_COMPUTE_WORK_GROUP", "the workgroup is larger than the driver takes"),
    ("exceeds the maximum number", "the shader has more resources than the driver takes"),
];

/// The program in use.
pub struct Linked<'a> {
    pub program: glow::Program,
    /// That of each stage.
    pub reflections: Vec<&'a GlReflection>,
    /// ES has no textures of one dimension, so naga gives those a second.
    pub is_es: bool,
    /// The code says its own slots, so a wrong one must not be put right by name.
    pub has_binding_qualifiers: bool,
}

fn refusal(log: String) -> Failure {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"error[^:\n]*: *(.*\S)").unwrap());
    let first = ERROR.captures(&log).map(|found| found.extract::<1>().1[0]);
    let error = first.or(log.lines().next()).unwrap_or("the driver gave no reason").to_owned();
    match LIMITS.iter().find(|(text, _)| error.contains(text)) {
        Some(&(_, reason)) => Failure::Skipped(reason.into()),
        None => Failure::Invalid { errors: vec![error], log },
    }
}

/// The number in a shader's `#version`, and whether that is of ES.
fn version_of(source: &str) -> (u32, bool) {
    let line = source.lines().find_map(|line| line.trim_start().strip_prefix("#version"));
    let mut words = line.unwrap_or_default().split_whitespace();
    (words.next().and_then(|it| it.parse().ok()).unwrap_or(0), words.next() == Some("es"))
}

impl<'a> Linked<'a> {
    pub fn new(gl: &Gl, stages: &'a [(Code, EntryPoint)]) -> Result<Self, Failure> {
        // SAFETY: a context is current, and every object is its own.
        unsafe {
            let program = gl.create_program().map_err(failed)?;
            let (mut reflections, mut version) = (Vec::new(), (0, false));
            for (code, entry) in stages {
                let Code::Glsl { source, reflection } = code else {
                    return skip("OpenGL takes only GLSL");
                };
                let kind = match entry.stage {
                    ShaderStage::Vertex => glow::VERTEX_SHADER,
                    ShaderStage::Fragment => glow::FRAGMENT_SHADER,
                    _ => glow::COMPUTE_SHADER,
                };
                let shader = gl.create_shader(kind).map_err(failed)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(refusal(gl.get_shader_info_log(shader)));
                }
                gl.attach_shader(program, shader);
                version = version_of(source);
                reflections.push(reflection);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(refusal(gl.get_program_info_log(program)));
            }
            gl.use_program(Some(program));
            let (number, is_es) = version;
            let has_binding_qualifiers = number >= if is_es { 310 } else { 420 };
            Ok(Self { program, reflections, is_es, has_binding_qualifiers })
        }
    }

    pub fn uniform(&self, gl: &Gl, name: &str) -> Option<glow::UniformLocation> {
        // SAFETY: a context is current, and the program is its own.
        unsafe { gl.get_uniform_location(self.program, name) }
    }

    /// The driver says what type each uniform has, and the back end where its bytes are.
    pub fn set_immediates(&self, gl: &Gl, data: &[u8]) -> Result<(), Failure> {
        // SAFETY: a context is current, and the program is its own.
        let types: HashMap<_, _> = unsafe {
            let active = 0..gl.get_active_uniforms(self.program);
            let active = active.filter_map(|index| gl.get_active_uniform(self.program, index));
            active.map(|it| (array_name(&it.name).to_owned(), it.utype)).collect()
        };
        for (name, &offset) in self.reflections.iter().flat_map(|it| &it.immediates) {
            if let Some((at, &ty)) = self.uniform(gl, name).zip(types.get(array_name(name))) {
                set(gl, &at, ty, data.get(offset as usize..).unwrap_or_default())?;
            }
        }
        Ok(())
    }
}

/// An array of plain values is one uniform, whichever element is named.
fn array_name(name: &str) -> &str {
    name.strip_suffix(']').and_then(|it| it.rsplit_once('[')).map_or(name, |it| it.0)
}

fn set(gl: &Gl, at: &glow::UniformLocation, ty: u32, bytes: &[u8]) -> Result<(), Failure> {
    let mut words = [0; 16];
    words
        .iter_mut()
        .zip(bytes.as_chunks().0)
        .for_each(|(to, from)| *to = u32::from_le_bytes(*from));
    let (at, signed, floats) = (Some(at), words.map(u32::cast_signed), words.map(f32::from_bits));
    let matrix = |columns, rows: usize| -> Vec<f32> {
        let padded = floats.chunks(rows.next_power_of_two()).take(columns);
        padded.flat_map(|column| &column[..rows]).copied().collect()
    };
    // SAFETY: a context is current, and each slice holds one value of the uniform's type.
    unsafe {
        match ty {
            glow::FLOAT => gl.uniform_1_f32_slice(at, &floats[..1]),
            glow::FLOAT_VEC2 => gl.uniform_2_f32_slice(at, &floats[..2]),
            glow::FLOAT_VEC3 => gl.uniform_3_f32_slice(at, &floats[..3]),
            glow::FLOAT_VEC4 => gl.uniform_4_f32_slice(at, &floats[..4]),
            glow::INT => gl.uniform_1_i32_slice(at, &signed[..1]),
            glow::INT_VEC2 => gl.uniform_2_i32_slice(at, &signed[..2]),
            glow::INT_VEC3 => gl.uniform_3_i32_slice(at, &signed[..3]),
            glow::INT_VEC4 => gl.uniform_4_i32_slice(at, &signed[..4]),
            glow::UNSIGNED_INT => gl.uniform_1_u32_slice(at, &words[..1]),
            glow::UNSIGNED_INT_VEC2 => gl.uniform_2_u32_slice(at, &words[..2]),
            glow::UNSIGNED_INT_VEC3 => gl.uniform_3_u32_slice(at, &words[..3]),
            glow::UNSIGNED_INT_VEC4 => gl.uniform_4_u32_slice(at, &words[..4]),
            glow::FLOAT_MAT2 => gl.uniform_matrix_2_f32_slice(at, false, &matrix(2, 2)),
            glow::FLOAT_MAT2x3 => gl.uniform_matrix_2x3_f32_slice(at, false, &matrix(2, 3)),
            glow::FLOAT_MAT2x4 => gl.uniform_matrix_2x4_f32_slice(at, false, &matrix(2, 4)),
            glow::FLOAT_MAT3x2 => gl.uniform_matrix_3x2_f32_slice(at, false, &matrix(3, 2)),
            glow::FLOAT_MAT3 => gl.uniform_matrix_3_f32_slice(at, false, &matrix(3, 3)),
            glow::FLOAT_MAT3x4 => gl.uniform_matrix_3x4_f32_slice(at, false, &matrix(3, 4)),
            glow::FLOAT_MAT4x2 => gl.uniform_matrix_4x2_f32_slice(at, false, &matrix(4, 2)),
            glow::FLOAT_MAT4x3 => gl.uniform_matrix_4x3_f32_slice(at, false, &matrix(4, 3)),
            glow::FLOAT_MAT4 => gl.uniform_matrix_4_f32_slice(at, false, &matrix(4, 4)),
            _ => return skip("wgpu gives OpenGL only immediates of 32 bits"),
        }
    }
    Ok(())
}
