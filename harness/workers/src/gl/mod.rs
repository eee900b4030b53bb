//! The route that runs GLSL through EGL, bound as wgpu-hal's GLES back end binds it.
//!
//! wgpu's passthrough drops the reflection data that pairs textures with samplers, so this calls
//! OpenGL itself. A desktop context compiles ES shaders too, and can read back every format.

#![expect(unsafe_code, reason = "every call of OpenGL is unsafe, and this process is disposable")]

mod context;
mod draw;
mod program;
mod resources;
mod texture;

use glow::HasContext;
use naga_parity_protocol::{Answer, Failure, Outputs, Request, Tool};

use crate::backend::{Backend, Started};
use crate::device::{Execution, prepare_environment};
use context::{Driver, Gl};
use program::Linked;
use resources::Bound;

pub fn start(adapter: Option<&str>) -> Started {
    prepare_environment();
    Ok(Box::new(Driver::open(adapter)?))
}

impl Backend for Driver {
    fn tool(&self) -> Tool {
        self.tool.clone()
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let work = Execution::try_from(request)?;
        self.in_new_context(|gl| execute(gl, &work)).map(Answer::Outputs)
    }
}

fn execute(gl: &Gl, work: &Execution) -> Result<Outputs, Failure> {
    let program = Linked::new(gl, &work.stages)?;
    let bound = Bound::new(gl, &program, &work.layout, &work.dispatch)?;
    gl.check("binding the resources")?;
    let mut outputs = match &work.draw {
        Some((draw, targets)) => draw::run(gl, &program, draw, targets)?,
        None => {
            let [x, y, z] = work.dispatch.workgroups;
            // SAFETY: a context is current, and no memory of ours is passed.
            unsafe { gl.dispatch_compute(x, y, z) };
            Outputs::new()
        }
    };
    gl.check("running the shader")?;
    outputs.extend(bound.download(gl));
    gl.check("reading the results").map(|()| outputs)
}
