//! Opens EGL without a window, and gives each request a context of its own.

use std::ops::Deref;

use glow::HasContext;
use khronos_egl as egl;
use naga_parity_protocol::{Failure, Tool, Unavailable};

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
/// OpenGL 4.3 is the first with compute shaders and storage buffers.
#[rustfmt::skip]
const CONTEXT: [egl::Int; 7] = [
    egl::CONTEXT_MAJOR_VERSION, 4,
    egl::CONTEXT_MINOR_VERSION, 3,
    egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT,
    egl::NONE,
];

/// OpenGL's functions. One is lent out only while a context is current.
pub struct Gl {
    functions: glow::Context,
    /// glow lacks it.
    pub provoking_vertex: extern "system" fn(u32),
}

impl Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.functions
    }
}

impl Gl {
    /// Fails if some call since the last check was refused.
    pub fn check(&self, doing: &str) -> Result<(), Failure> {
        // SAFETY: a context is current.
        match unsafe { self.get_error() } {
            glow::NO_ERROR => Ok(()),
            code => Err(failed(format!("OpenGL gave error {code:#x} while {doing}"))),
        }
    }
}

pub fn failed(error: impl ToString) -> Failure {
    Failure::Crash { error: error.to_string(), log: String::new() }
}

pub struct Driver {
    egl: egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    config: egl::Config,
    gl: Gl,
    /// Mesa builds its library of built-in functions again unless some context that used it lives.
    keeps_a_context: bool,
    pub tool: Tool,
}

impl Driver {
    pub fn open(adapter: Option<&str>) -> Result<Self, Unavailable> {
        let remedy = match std::env::consts::OS {
            "linux" => "run `scripts/setup tools`, or install Mesa's EGL and its drivers",
            _ => "use Linux",
        };
        let driver = Self::connect().map_err(|why| Unavailable {
            reason: format!("EGL gives no OpenGL 4.3: {why}"),
            remedy: remedy.into(),
        })?;
        let described = driver.tool.version.to_lowercase();
        match adapter.filter(|wanted| !described.contains(&wanted.to_lowercase())) {
            None => Ok(driver),
            Some(wanted) => Err(Unavailable {
                reason: format!("EGL has no adapter named like `{wanted}`"),
                remedy: format!("it has {}", driver.tool.name),
            }),
        }
    }

    fn connect() -> Result<Self, Box<dyn std::error::Error>> {
        // SAFETY: this is the system's EGL, and the platform takes no native display.
        let (egl, display) = unsafe {
            let egl = egl::DynamicInstance::<egl::EGL1_5>::load_required()?;
            let none = [egl::ATTRIB_NONE];
            let display =
                egl.get_platform_display(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY, &none)?;
            (egl, display)
        };
        egl.initialize(display)?;
        egl.bind_api(egl::OPENGL_API)?;
        let wanted =
            [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config = egl.choose_first_config(display, &wanted)?.ok_or("it has no configuration")?;
        let context = egl.create_context(display, config, None, &CONTEXT)?;
        egl.make_current(display, None, None, Some(context))?;

        let address = |name: &str| {
            egl.get_proc_address(name).map_or(std::ptr::null(), |it| it as *const std::ffi::c_void)
        };
        let provoking = egl.get_proc_address("glProvokingVertex").ok_or("it lacks a function")?;
        // SAFETY: a context is current, and `glProvokingVertex` takes one enumerant.
        let (gl, [renderer, version]) = unsafe {
            let functions = glow::Context::from_loader_function(address);
            let names =
                [glow::RENDERER, glow::VERSION].map(|it| functions.get_parameter_string(it));
            let provoking_vertex =
                std::mem::transmute::<extern "system" fn(), extern "system" fn(u32)>(provoking);
            (Gl { functions, provoking_vertex }, names)
        };
        let name = renderer.split(['(', '/']).next().unwrap_or_default().trim().to_owned();
        let version = format!("{renderer}, OpenGL {version}");
        let tool = Tool { adapters: vec![name.clone()], name, version };
        Ok(Self { egl, display, config, gl, keeps_a_context: false, tool })
    }

    /// Nothing that `work` makes or sets reaches the next request.
    pub fn in_new_context<T>(
        &mut self,
        work: impl FnOnce(&Gl) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (egl, display) = (&self.egl, self.display);
        egl.bind_api(egl::OPENGL_API).map_err(failed)?;
        let context = egl.create_context(display, self.config, None, &CONTEXT).map_err(failed)?;
        egl.make_current(display, None, None, Some(context)).map_err(failed)?;
        let result = work(&self.gl);
        egl.make_current(display, None, None, None).map_err(failed)?;
        if std::mem::replace(&mut self.keeps_a_context, true) {
            egl.destroy_context(display, context).map_err(failed)?;
        }
        result
    }
}
